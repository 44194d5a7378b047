// What a game's rules call to play a model's clips, and to ask about them.

import { Animator } from "../components/animator.ts";
import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import type { Model } from "../formats/model.ts";
import { modelOf } from "../scene/model.ts";
import { findClip, timeInClip } from "./playback.ts";

export interface PlayOptions {
  /** Seconds over which it takes over from the pose so far. The default is 0.2. */
  fade?: number;
  /** Below 0 it plays backward. The default is 1. */
  speed?: number;
  /** The default is true. Otherwise it holds its last pose. */
  loop?: boolean;
  /** Starts the clip again if it is the one playing. */
  restart?: boolean;
}

/** More clips than this in one cross-fade would not be seen. */
const MAX_FADES = 3;
/** Keyframe times have 32 bits. */
const EPSILON = 1e-6;

function requireModel(world: World, entity: Entity): Model {
  const model = modelOf(world, entity);
  if (!model) throw new Error(`"${world.nameOf(entity)}" has no model, or its file is still loading.`);
  return model;
}

function playing(world: World, entity: Entity) {
  const animator = world.get(entity, Animator);
  const clip = findClip(modelOf(world, entity), animator.clip);
  const now = world.clock.time + animator.offset;
  return { animator, clip, now, time: clip ? timeInClip(animator, clip, now) : 0 };
}

/** Cross-fades to a clip. If that one is playing, it only takes on the speed and looping, so call it in every step. */
export function playClip(world: World, entity: Entity, clip: string | number, options: PlayOptions = {}): void {
  const { fade = 0.2, speed = 1, loop = true, restart = false } = options;
  const wanted = findClip(requireModel(world, entity), clip);
  const { animator, clip: current, now, time } = playing(world, entity);
  if (wanted === current && !restart) {
    if (speed !== animator.speed || loop !== animator.loop)
      world.set(entity, Animator, { speed, loop, start: now, from: time });
    return;
  }
  const { start, from } = animator;
  const fading = { clip: animator.clip, speed: animator.speed, loop: animator.loop, start, from };
  const earlier = animator.fades.filter(({ during }) => during[1] > now).slice(1 - MAX_FADES);
  const fades = fade > 0 ? [...earlier, { ...fading, during: [now, now + fade] as [number, number] }] : [];
  world.set(entity, Animator, { clip, speed, loop, start: now, from: speed < 0 ? (wanted?.seconds ?? 0) : 0, fades });
}

/** Seconds into the clip that is playing. */
export const clipTime = (world: World, entity: Entity): number => playing(world, entity).time;

/** Whether a clip that plays once has reached its end. One that loops never has. */
export function clipEnded(world: World, entity: Entity): boolean {
  const { animator, clip, time } = playing(world, entity);
  return !!clip && !animator.loop && (animator.speed < 0 ? time : clip.seconds - time) < EPSILON;
}
