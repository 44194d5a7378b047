import { createSimulation } from "ridgeline";
import { expect, test } from "vitest";
import { game } from "./game.ts";

test("a ball knocks the top crate off, and a rewind stacks it again", async () => {
  const run = await createSimulation("examples/physics/level.json", game);
  const wood = run.get("top.Material.color");
  run.aim([0, 3.2, 0]);
  run.tap("Pointer");
  run.advance(3);
  expect(run.get("top.Transform.position.y")).toBeLessThan(1);
  expect(run.get("top.Material.color")).not.toEqual(wood);
  run.seek(0);
  expect(run.get("top.Transform.position")).toEqual([0, 2.5, 0]);
  expect(run.get("top.Material.color")).toEqual(wood);
});
