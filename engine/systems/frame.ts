// One frame of a world, in order. It needs no browser; drawing comes after it.

import type { World } from "../core/world.ts";
import { animationSystem, reelClockSystem } from "./animation.ts";
import { batchingSystem } from "./batching.ts";
import { cameraSystem } from "./camera.ts";
import { controlsSystem, glideSystem } from "./controls.ts";
import { flightSystem } from "./flight.ts";
import { transformSystem } from "./transform.ts";

/** Brings everything that drawing reads up to date with the components. */
export function placeWorld(world: World): void {
  world.flushRemovals();
  cameraSystem(world);
  transformSystem(world);
  batchingSystem(world);
}

/** Brings the world to its clock's time. `seconds` is real time since the last frame. */
export function updateWorld(world: World, seconds: number): void {
  reelClockSystem(world);
  controlsSystem(world, seconds);
  flightSystem(world);
  animationSystem(world);
  glideSystem(world, seconds);
  for (const system of world.game.systems) {
    system.frame?.(world, seconds);
    world.flushRemovals();
  }
  placeWorld(world);
}
