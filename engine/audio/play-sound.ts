// How a game starts a sound.

import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import { cuesOf } from "./output.ts";
import { isReplaying } from "../timestep/state.ts";

/** Plays the entity's Sound once. Replays, recordings and a page that nobody has touched yet stay silent. */
export function playSound(world: World, entity: Entity): void {
  if (!isReplaying(world)) cuesOf(world).add(entity);
  world.wake();
}
