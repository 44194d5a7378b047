import { createSimulation } from "ridgeline";
import { expect, test } from "vitest";
import { game } from "./game.ts";

test("the shader's heat rises while Space is held, and falls after", async () => {
  const run = await createSimulation("examples/material/level.json", game);
  run.hold("Space");
  run.advance(3);
  expect(run.get("blob.Material.parameters")).toEqual([0.03, expect.closeTo(1), 0, 0]);
  run.hold("Space", 0);
  run.advance(3);
  expect(run.get("blob.Material.parameters")).toEqual([0.03, expect.closeTo(0), 0, 0]);
});
