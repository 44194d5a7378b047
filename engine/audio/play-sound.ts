// How a game starts a sound.

import { playingReel } from "../animation/reel.ts";
import { Sound } from "../components/sound.ts";
import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import { worldPosition } from "../scene/transform.ts";
import { isReplaying } from "../timestep/state.ts";
import { cuesOf } from "./cues.ts";

/** Only the latest are kept, since nothing takes them in Node or during a seek. */
const MAX_CUES = 256;

/** Plays the entity's Sound once, live and in a video. It is silent in a seek, and before the first user gesture. */
export function playSound(world: World, entity: Entity): void {
  world.wake();
  if (!world.has(entity, Sound) || (isReplaying(world) && !playingReel(world))) return;
  const [cues, { time }] = [cuesOf(world), world.clock];
  if (cues.some((cue) => cue.entity === entity && cue.time === time)) return;
  const cue = { entity, time, sound: world.get(entity, Sound), position: worldPosition(world, entity) };
  if (cues.push(cue) > MAX_CUES) cues.shift();
}
