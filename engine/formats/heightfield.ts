// Makes a heightfield, with its statistics, from a grid of numbers.
import type { Heightfield } from "./types.ts";

export type HeightfieldExtras = Partial<Pick<Heightfield, "cellSize" | "metresPerUnit" | "white" | "colors">>;

/** `heights` runs row by row from the north-west, with NaN for no data. A Float32Array is kept, not copied. */
export function heightfieldFrom(
  width: number,
  height: number,
  heights: ArrayLike<number>,
  { cellSize = null, metresPerUnit = null, white = null, colors }: HeightfieldExtras = {},
): Heightfield {
  if (heights.length !== width * height) {
    throw new Error(`a ${width} x ${height} heightfield needs ${width * height} heights, not ${heights.length}`);
  }
  const values = heights instanceof Float32Array ? heights : Float32Array.from(heights);
  const field: Heightfield = {
    kind: "heightfield",
    width,
    height,
    heights: values,
    ...statistics(values),
    cellSize,
    metresPerUnit,
    white,
  };
  if (colors) field.colors = colors;
  return field;
}

function statistics(heights: Float32Array) {
  let min = Infinity;
  let max = -Infinity;
  let sum = 0;
  let count = 0;
  for (let i = 0; i < heights.length; i++) {
    const value = heights[i];
    if (Number.isNaN(value)) continue;
    if (value < min) min = value;
    if (value > max) max = value;
    sum += value;
    count++;
  }
  if (count === 0) min = max = 0;
  return { min, max, mean: count && sum / count, missing: heights.length - count };
}
