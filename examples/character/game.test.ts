import { createSimulation } from "ridgeline";
import { expect, test } from "vitest";
import { game } from "./game.ts";

test("the walker climbs the step, stops at the ledge, and jumps onto it", async () => {
  const run = await createSimulation("examples/character/level.json", game);
  run.hold("KeyW");
  run.advance(2);
  expect(run.get("walker.Transform.position")).toEqual([
    expect.closeTo(0),
    expect.closeTo(0.3),
    expect.closeTo(-4.64, 1),
  ]);
  run.tap("Space");
  run.advance(1);
  expect(run.get("walker.Transform.position.y")).toBeCloseTo(1.2);
});
