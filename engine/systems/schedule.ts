// One frame of a world, in order. It needs no browser; drawing comes after it.
// The `parts` are there once some level has needed them; play/steps.ts lists what one step of the rules does.

import { Chase } from "../components/chase.ts";
import type { World } from "../core/world.ts";
import { checkBudget } from "../scene/budget.ts";
import { parts } from "../parts.ts";
import { animationSystem, isAnimating, reelClockSystem } from "./animation.ts";
import { batchingSystem } from "../scene/batching.ts";
import { cameraSystem } from "../scene/camera.ts";
import { controlsSystem, cameraBlendSystem } from "../controls/controls.ts";
import { demandSystem } from "./demand.ts";
import { transformSystem } from "../scene/transform.ts";

/** Brings everything that drawing reads up to date with the components. */
export function prepareWorld(world: World): void {
  world.flushRemovals();
  parts.kit?.scatterSystem(world);
  checkBudget(world);
  cameraSystem(world);
  transformSystem(world);
  batchingSystem(world);
}

/** Brings the world to its clock's time. `seconds` is real time since the last frame. */
export function updateWorld(world: World, seconds: number): void {
  const { kit, landscape } = parts;
  demandSystem(world);
  reelClockSystem(world);
  kit?.inputSystem(world);
  controlsSystem(world, seconds);
  kit?.fixedStepSystem(world, seconds);
  landscape?.flightSystem(world);
  animationSystem(world);
  kit?.smoothingSystem(world);
  kit?.chaseSystem(world);
  cameraBlendSystem(world, seconds);
  for (const system of world.game.systems) {
    system.frame?.(world, seconds);
    world.flushRemovals();
  }
  prepareWorld(world);
}

/** Whether a later frame may change the world although nobody has touched it. */
export function needsFrames(world: World): boolean {
  const { systems } = world.game;
  if (world.clock.paused) return systems.some((system) => "frame" in system && !system.restsWhenPaused);
  return systems.length > 0 || world.query(Chase).length > 0 || isAnimating(world);
}
