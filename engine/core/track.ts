// Keyframe tracks: what a level writes, and the curve through its keys.

import * as v from "valibot";
import type { Reference } from "./fields.ts";
import { oneOf, shape, type JsonPath } from "./validation.ts";

const keySchema = v.strictTuple(
  [v.number("A key starts with its time in seconds."), v.unknown()],
  "Expected [seconds, value].",
);

export const trackSchema = shape({
  path: v.string(),
  keys: v.pipe(
    v.array(keySchema),
    v.minLength(1, "A track needs a key."),
    v.check((keys) => keys.every(([time], i) => i === 0 || time > keys[i - 1][0]), "Key times must rise."),
  ),
  /** Values that are not numbers always step. */
  curve: v.optional(oneOf(["smooth", "monotone", "linear", "step"])),
  /** A terrain's name. Keys are then points relative to it; see `terrain/relative.ts`. */
  over: v.optional(v.string()),
  /** What a relative key's y counts from: the canopy beneath the point, or the terrain's highest or lowest point. */
  above: v.optional(oneOf(["canopy", "summit", "base"])),
  /** A terrain's name. Between its keys, the path is raised over that ground. */
  clear: v.optional(v.string()),
});

export type Track = v.InferOutput<typeof trackSchema>;
export type Blend = Exclude<Track["curve"], "step" | undefined>;

export function trackReferences(tracks: readonly Track[], at: JsonPath = []): Reference[] {
  return tracks.flatMap(({ path, keys, over, clear }, t) => [
    ...keys.map(([, value], k) => ({ at: [...at, t, "path"], path, value, valueAt: [...at, t, "keys", k, 1] })),
    ...Object.entries({ over, clear }).flatMap(([key, entity]) =>
      entity === undefined
        ? []
        : [
            { at: [...at, t, key], entity },
            { at: [...at, t, "path"], path, kind: "point" as const },
          ],
    ),
  ]);
}

/** The index of the last time that is not after `time`, or 0. */
export function keyBefore(times: readonly number[], time: number): number {
  let low = 0;
  for (let high = times.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Where `time` falls in a loop that begins at `start`. Rounded, so that t and t + period agree exactly. */
export function loopTime(time: number, start: number, period: number): number {
  if (period <= 0) return time;
  const rounded = Math.round(((((time - start) % period) + period) % period) * 1e9) / 1e9;
  return start + (rounded % period);
}

export function stepCurve<Value>(
  times: readonly number[],
  values: readonly Value[],
  period: number,
): (time: number) => Value {
  return (time) => values[keyBefore(times, loopTime(time, times[0], period))];
}

/** Slopes at the keys: those of the parabola through each and its neighbours, and flat at rests and open ends. */
function slopesAt(times: number[], values: (readonly number[])[], loops: boolean, monotone: boolean): number[][] {
  const spans = times.length - 1;
  const secant = (span: number) =>
    values[span].map((from, i) => (values[span + 1][i] - from) / (times[span + 1] - times[span]));
  return values.map((value, key) => {
    if (spans === 0 || (!loops && (key === 0 || key === spans))) return value.map(() => 0);
    const [before, after] = [(key + spans - 1) % spans, key % spans];
    const [incoming, outgoing] = [secant(before), secant(after)];
    const [lead, trail] = [times[before + 1] - times[before], times[after + 1] - times[after]];
    const rests = incoming.every((slope) => slope === 0) || outgoing.every((slope) => slope === 0);
    return incoming.map((slopeIn, i) => {
      const slope = rests ? 0 : (slopeIn * trail + outgoing[i] * lead) / (lead + trail);
      if (!monotone) return slope;
      // Within Fritsch and Carlson's bound, the curve never overshoots its keys.
      const bound = slopeIn * outgoing[i] > 0 ? 3 * Math.min(Math.abs(slopeIn), Math.abs(outgoing[i])) : 0;
      return Math.max(-bound, Math.min(bound, slope));
    });
  });
}

/** A curve through vectors. It returns the same array each time. With a period, the last key leads back to the first. */
export function blendCurve(
  keyTimes: readonly number[],
  keyValues: readonly (readonly number[])[],
  period: number,
  blend: Blend,
): (time: number) => number[] {
  const times = [...keyTimes];
  const values = [...keyValues];
  if (period > 0 && times[times.length - 1] < times[0] + period) {
    times.push(times[0] + period);
    values.push(values[0]);
  }
  const smooth = blend !== "linear";
  const slopes = smooth ? slopesAt(times, values, period > 0, blend === "monotone" || values[0].length === 1) : [];
  const out = [...values[0]];
  return (time) => {
    const local = loopTime(time, times[0], period);
    const from = keyBefore(times, local);
    const to = Math.min(from + 1, times.length - 1);
    const span = times[to] - times[from];
    const t = span > 0 ? Math.max(0, (local - times[from]) / span) : 0;
    for (let i = 0; i < out.length; i++) {
      const rise = values[to][i] - values[from][i];
      const bow = smooth ? (1 - t) * (slopes[from][i] * span - rise) - t * (slopes[to][i] * span - rise) : 0;
      out[i] = values[from][i] + t * (rise + (1 - t) * bow);
    }
    return out;
  };
}
