import { createSimulation, worldPosition } from "ridgeline";
import { expect, test } from "vitest";
import { game } from "./game.ts";

test("five aimed clicks end the round, and the next one keeps the score", async () => {
  const run = await createSimulation("examples/menu/level.json", game);
  run.choose("Play");
  run.advance(0.1);
  for (let i = 0; i < 5; i++) {
    run.aim(worldPosition(run.world, run.world.entity("target")));
    run.tap("Pointer");
    run.advance(0.1);
  }
  run.choose("Next round");
  run.advance(0.1);
  await run.ready;
  expect([run.get("clock.time"), run.get("score.Hud.text")]).toEqual([0, "5 hits"]);
});
