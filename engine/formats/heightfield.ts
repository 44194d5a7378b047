// Makes a heightfield, with its statistics, from a grid of numbers.
import type { Heightfield } from "./types.ts";

type HeightfieldExtras = Partial<Pick<Heightfield, "cellSize" | "metresPerUnit" | "white" | "colors" | "georeference">>;

/** `heights` runs row by row from the north-west, with NaN for no data. A Float32Array is kept, not copied. */
export function heightfieldFrom(
  width: number,
  height: number,
  heights: ArrayLike<number>,
  { cellSize = null, metresPerUnit = null, white = null, colors, georeference }: HeightfieldExtras = {},
): Heightfield {
  if (heights.length !== width * height) {
    throw new Error(`a ${width} x ${height} heightfield needs ${width * height} heights, not ${heights.length}`);
  }
  const values = heights instanceof Float32Array ? heights : Float32Array.from(heights);
  const extras = { cellSize, metresPerUnit, white, ...(colors && { colors }), ...(georeference && { georeference }) };
  return { kind: "heightfield", width, height, heights: values, ...statistics(values), ...extras };
}

/** V8 optimises a short loop that is called often better than one long loop. */
const CHUNK_LENGTH = 8192;

function statistics(heights: Float32Array) {
  const totals = { min: Infinity, max: -Infinity, sum: 0, missing: 0 };
  for (let at = 0; at < heights.length; at += CHUNK_LENGTH) accumulate(heights.subarray(at, at + CHUNK_LENGTH), totals);
  const { min, max, sum, missing } = totals;
  const count = heights.length - missing;
  return count > 0 ? { min, max, mean: sum / count, missing } : { min: 0, max: 0, mean: 0, missing };
}

function accumulate(heights: Float32Array, totals: Record<"min" | "max" | "sum" | "missing", number>): void {
  // Starting from constants lets V8 keep these unboxed.
  // prettier-ignore
  let min = Infinity, max = -Infinity, sum = 0, missing = 0;
  for (let i = 0; i < heights.length; i++) {
    const value = heights[i];
    if (value < min) min = value;
    if (value > max) max = value;
    if (Number.isNaN(value)) missing++;
    else sum += value;
  }
  totals.min = Math.min(totals.min, min);
  totals.max = Math.max(totals.max, max);
  totals.sum += sum;
  totals.missing += missing;
}
