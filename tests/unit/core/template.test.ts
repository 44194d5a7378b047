import { createSimulation } from "ridgeline";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { game } from "../../../template/src/game.ts";

test("the new project's ball stops at the terrain's edge, and can roll back", async () => {
  const text = readFileSync("template/public/gems.json", "utf8");
  const run = await createSimulation({ name: "gems.json", text }, game);
  run.choose("Play");
  run.hold("ArrowUp");
  run.advance(15);
  expect(run.get("ball.Transform.position.z")).toBeCloseTo(-100, 0);
  run.hold("ArrowUp", 0);
  run.hold("ArrowDown");
  run.advance(1);
  expect(run.get("ball.Transform.position.z")).toBeCloseTo(-91, 0);
});
