// Keyframe reduction: picks, from a sample at every frame, the few keys whose curve passes near them all.

import { blendCurve, type Blend } from "../core/track.ts";

/** The indices to keep. Each round splits every span at its worst sample, until none is off by more than `tolerance`. */
export function reduceKeys(
  times: readonly number[],
  values: readonly (readonly number[])[],
  tolerance: number,
  blend: Blend,
): number[] {
  const distance = (a: readonly number[], b: readonly number[]) => Math.hypot(...a.map((each, i) => each - b[i]));
  if (values.every((value) => distance(value, values[0]) <= tolerance)) return [0];
  for (let kept = [0, times.length - 1]; ;) {
    const curve = blendCurve(
      kept.map((index) => times[index]),
      kept.map((index) => values[index]),
      0,
      blend,
    );
    const refined = kept.flatMap((from, span) => {
      let [worst, worstError] = [from, tolerance];
      for (let index = from + 1; index < kept[span + 1]; index++) {
        const error = distance(curve(times[index]), values[index]);
        if (error > worstError) [worst, worstError] = [index, error];
      }
      return worst === from ? [from] : [from, worst];
    });
    if (refined.length === kept.length) return kept;
    kept = refined;
  }
}
