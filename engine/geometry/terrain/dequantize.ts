// Removes the terraces from heights that were rounded to whole numbers.

/** Wide blurs spread each step across its terrace; narrow ones round off the kinks that clamping leaves. */
const RADII = [8, 3, 1];

/** A running mean along the row that starts at `first`. */
function blurRow(from: Float32Array, to: Float32Array, first: number, columns: number, radius: number): void {
  const last = first + columns - 1;
  const weight = 1 / (2 * radius + 1);
  let sum = 0;
  for (let offset = -radius; offset < radius; offset++) sum += from[Math.max(first, Math.min(last, first + offset))];
  for (let at = first; at <= last; at++) {
    sum += from[Math.min(last, at + radius)];
    to[at] = sum * weight;
    sum -= from[Math.max(first, at - radius)];
  }
}

/** Running means down all the columns at once, so that memory is read in order. */
function blurColumns(from: Float32Array, to: Float32Array, columns: number, rows: number, radius: number): void {
  const startOf = (row: number) => Math.max(0, Math.min(rows - 1, row)) * columns;
  const weight = 1 / (2 * radius + 1);
  const sums = new Float64Array(columns);
  for (let row = -radius; row < radius; row++) for (let x = 0; x < columns; x++) sums[x] += from[startOf(row) + x];
  for (let row = 0; row < rows; row++) {
    const entering = startOf(row + radius);
    const leaving = startOf(row - radius);
    for (let x = 0; x < columns; x++) {
      const sum = sums[x] + from[entering + x];
      to[row * columns + x] = sum * weight;
      sums[x] = sum - from[leaving + x];
    }
  }
}

/** A box blur, in place. */
export function blur(
  heights: Float32Array,
  columns: number,
  rows: number,
  radius: number,
  scratch = new Float32Array(heights.length),
): Float32Array {
  for (let row = 0; row < rows; row++) blurRow(heights, scratch, row * columns, columns, radius);
  blurColumns(scratch, heights, columns, rows, radius);
  return heights;
}

const greatestCommonDivisor = (a: number, b: number): number => (b === 0 ? a : greatestCommonDivisor(b, a % b));

/** The step between levels if the heights are whole numbers (257 for 8 bits saved as 16), or else 0. */
export function quantizationStep(heights: Float32Array): number {
  let step = 0;
  let first = NaN;
  for (let at = 0; at < heights.length; at += 1 + (heights.length >> 14)) {
    if (Number.isNaN(heights[at])) continue;
    if (!Number.isInteger(heights[at])) return 0;
    if (Number.isNaN(first)) first = heights[at];
    step = greatestCommonDivisor(Math.abs(heights[at] - first), step);
  }
  // Any other step is deliberate, as in a drawing with a few flat levels.
  return step === 1 || step === 256 || step === 257 ? step : 0;
}

/** A smooth surface that stays within `maxChange` of every height. */
export function dequantize(heights: Float32Array, columns: number, rows: number, maxChange: number): Float32Array {
  const smooth = heights.slice();
  const scratch = new Float32Array(heights.length);
  for (const radius of RADII) {
    blur(smooth, columns, rows, radius, scratch);
    for (let at = 0; at < smooth.length; at++) {
      const moved = smooth[at] - heights[at];
      if (moved > maxChange) smooth[at] = heights[at] + maxChange;
      else if (moved < -maxChange) smooth[at] = heights[at] - maxChange;
    }
  }
  return smooth;
}
