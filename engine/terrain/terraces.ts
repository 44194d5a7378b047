// Takes the steps out of heights that were rounded to whole numbers.

/** Wide blurs spread each step across its terrace; narrow ones round off what holding the heights back leaves. */
const RADII = [8, 3, 1];

/** One running mean along the rows, written transposed, so that doing it twice blurs both ways. */
function blurAndTranspose(from: Float32Array, to: Float32Array, columns: number, rows: number, radius: number): void {
  for (let row = 0; row < rows; row++) {
    const first = row * columns;
    const last = first + columns - 1;
    let sum = 0;
    for (let offset = -radius; offset < radius; offset++) sum += from[Math.max(first, Math.min(last, first + offset))];
    for (let column = 0; column < columns; column++) {
      sum += from[Math.min(last, first + column + radius)];
      to[column * rows + row] = sum / (2 * radius + 1);
      sum -= from[Math.max(first, first + column - radius)];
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
  blurAndTranspose(heights, scratch, columns, rows, radius);
  blurAndTranspose(scratch, heights, rows, columns, radius);
  return heights;
}

const greatestCommonDivisor = (a: number, b: number): number => (b === 0 ? a : greatestCommonDivisor(b, a % b));

/** The step between levels if the heights are whole numbers (257 for 8 bits saved as 16), or else 0. */
export function stepOf(heights: Float32Array): number {
  let step = 0;
  let first = NaN;
  for (let at = 0; at < heights.length; at += 1 + (heights.length >> 14)) {
    if (Number.isNaN(heights[at])) continue;
    if (!Number.isInteger(heights[at])) return 0;
    if (Number.isNaN(first)) first = heights[at];
    step = greatestCommonDivisor(Math.abs(heights[at] - first), step);
  }
  // A drawing with a few flat levels means its steps.
  return step === 1 || step === 256 || step === 257 ? step : 0;
}

/** A smooth surface that stays within `slack` of every height. */
export function withoutTerraces(heights: Float32Array, columns: number, rows: number, slack: number): Float32Array {
  const smooth = heights.slice();
  const scratch = new Float32Array(heights.length);
  for (const radius of RADII) {
    blur(smooth, columns, rows, radius, scratch);
    for (let at = 0; at < smooth.length; at++) {
      const moved = smooth[at] - heights[at];
      if (moved > slack) smooth[at] = heights[at] + slack;
      else if (moved < -slack) smooth[at] = heights[at] - slack;
    }
  }
  return smooth;
}
