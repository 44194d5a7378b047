import { createSimulation } from "ridgeline";
import { expect, test } from "vitest";
import { game } from "./game.ts";

test("rolling collects gems, and a rewind puts them back", { timeout: 60_000 }, async () => {
  const run = await createSimulation("public/gems.json", game);
  run.choose("Play");
  run.hold("ArrowUp");
  run.hold("PadLeft", 0.3);
  run.advance(10);
  expect(run.get("ball.Roller.gems")).toBeGreaterThan(0);
  run.seek(0);
  expect(run.get("ball.Hud.text")).toBe("80 gems to go");
});
