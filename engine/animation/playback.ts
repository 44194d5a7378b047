// From an Animator's values and the time to a model's pose. Nothing here keeps state, so any time can be asked for.

import type { AnimatorValues } from "../components/animator.ts";
import { smoothstep } from "../core/interpolate.ts";
import { unknownName, ValidationError } from "../core/validation.ts";
import type { Clip, Model } from "../formats/model.ts";
import { blendPoses, createPoseBuffers, nodeMatrices, samplePose } from "../geometry/pose.ts";

/** How one clip is played. */
export type Playback = Pick<AnimatorValues, "clip" | "speed" | "loop" | "start" | "from">;

/** Undefined for the rest pose: no clip, or the first clip of a model that has none. */
export function findClip(model: Model | undefined, clip: string | number): Clip | undefined {
  const clips = model?.clips ?? [];
  if (clip === "" || (clips.length === 0 && `${clip}` === "0")) return undefined;
  const found = clips.find(({ name }) => name === clip) ?? (/^\d+$/.test(`${clip}`) ? clips[+clip] : undefined);
  if (found) return found;
  const names = clips.map(({ name }) => name);
  throw new ValidationError(
    names.length > 0 ? unknownName("clip", `${clip}`, names) : `There is no clip "${clip}": the model has none.`,
  );
}

/** Seconds into the clip at an Animator's time, which is scene time plus its offset. */
export function timeInClip({ speed, loop, start, from }: Playback, { seconds }: Clip, time: number): number {
  const elapsed = from + (time - start) * speed;
  if (loop && seconds > 0) return elapsed - Math.floor(elapsed / seconds) * seconds;
  return Math.min(Math.max(elapsed, 0), seconds);
}

/** The Animator's time at which its cross-fades are over. */
export const fadesEnd = ({ fades }: AnimatorValues): number => fades.at(-1)?.during[1] ?? -Infinity;

const buffers = new WeakMap<Model, ReturnType<typeof createPoseBuffers>>();

/** The pose and its `nodeMatrices`. They are valid until the model's next. */
export function evaluate(model: Model, animator: AnimatorValues, sceneTime: number) {
  if (!buffers.has(model)) buffers.set(model, createPoseBuffers(model));
  const result = buffers.get(model)!;
  const time = sceneTime + animator.offset;
  const sample = (into: Float32Array, playback: Playback) => {
    const clip = animator.enabled ? findClip(model, playback.clip) : undefined;
    return samplePose(into, model, clip, clip ? timeInClip(playback, clip, time) : 0);
  };
  // Each fading clip gives way to the next, so a fade that interrupts another starts from the blend so far.
  const fades = animator.fades.slice(animator.fades.findLastIndex(({ during }) => time >= during[1]) + 1);
  sample(result.pose, fades[0] ?? animator);
  fades.forEach(({ during: [begins, ends] }, i) => {
    const weight = time > begins ? smoothstep(begins, ends, time) : 0;
    blendPoses(result.pose, sample(result.other, fades[i + 1] ?? animator), model, weight);
  });
  nodeMatrices(result.matrices, model, result.pose);
  return result;
}
