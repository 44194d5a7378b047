import { createSimulation } from "ridgeline";
import { expect, test } from "vitest";
import { game } from "./game.ts";

test("a throw interrupts the walk, plays once, and is there again after a seek", async () => {
  const run = await createSimulation("examples/clips/level.json", game);
  run.hold("KeyW");
  run.advance(1);
  expect(run.get("walker.Animator.clip")).toBe("walk");
  run.tap("Space");
  run.advance(2);
  expect(run.get("walker.Animator.clip")).toBe("walk");
  run.seek(1.4);
  expect(run.get("walker.Animator.clip")).toBe("throw");
});
