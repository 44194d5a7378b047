// How a game starts a sound.

import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import { cuesOf } from "./output.ts";
import { isReplaying } from "../timestep/state.ts";

/** Plays the entity's Sound once. It is silent in replays and recordings, and before the first user gesture. */
export function playSound(world: World, entity: Entity): void {
  if (!isReplaying(world)) cuesOf(world).add(entity);
  world.wake();
}
