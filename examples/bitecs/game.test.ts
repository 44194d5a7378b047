import { createSimulation, Mesh, worldPosition } from "ridgeline";
import { expect, test } from "vitest";
import { game } from "./game.ts";

test("the moons go round, and a seek puts them back", async () => {
  const run = await createSimulation("examples/bitecs/level.json", game);
  const [, innermost, ...others] = run.world.query(Mesh);
  expect(others).toHaveLength(1999);
  run.advance((Math.PI * 2 ** 1.5) / 3);
  expect(worldPosition(run.world, innermost)[0]).toBeCloseTo(-2);
  run.seek(0);
  expect(worldPosition(run.world, innermost)[0]).toBeCloseTo(2);
});
