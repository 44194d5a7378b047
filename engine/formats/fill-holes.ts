// Fills the no-data cells of a heightfield by Laplace interpolation, in linear time: fill a half-size copy, start from
// that, and relax. Every filled height is an average of real ones, so there can be no spike or pit.
import type { Heightfield } from "./types.ts";

const RELAXATIONS = 8;

/** The heights with no NaN among them: the field's own array when it has no holes, otherwise a copy. */
export function fillHoles({ heights, width, height, missing }: Heightfield): Float32Array {
  if (missing === 0) return heights;
  if (missing === heights.length) return new Float32Array(heights.length);
  return fill(heights.slice(), width, height);
}

function fill(heights: Float32Array, width: number, height: number): Float32Array {
  const holes = findHoles(heights);
  if (holes.length === 0) return heights;
  const [coarseWidth, coarseHeight] = [Math.ceil(width / 2), Math.ceil(height / 2)];
  const coarse = fill(halve(heights, width, height), coarseWidth, coarseHeight);
  for (let k = 0; k < holes.length; k++) {
    const x = holes[k] % width;
    heights[holes[k]] = coarse[(((holes[k] - x) / width) >> 1) * coarseWidth + (x >> 1)];
  }
  for (let pass = 0; pass < RELAXATIONS; pass++) relax(heights, width, holes.reverse());
  return heights;
}

function findHoles(heights: Float32Array): Int32Array {
  let count = 0;
  for (let i = 0; i < heights.length; i++) if (Number.isNaN(heights[i])) count++;
  const holes = new Int32Array(count);
  for (let i = 0, k = 0; k < count; i++) if (Number.isNaN(heights[i])) holes[k++] = i;
  return holes;
}

function halve(heights: Float32Array, width: number, height: number): Float32Array {
  const coarse = new Float32Array(Math.ceil(width / 2) * Math.ceil(height / 2));
  for (let y = 0, to = 0; y < height; y += 2) {
    for (let x = 0; x < width; x += 2) {
      let sum = 0;
      let count = 0;
      for (let corner = 0; corner < 4; corner++) {
        const value = heights[Math.min(height - 1, y + (corner >> 1)) * width + Math.min(width - 1, x + (corner & 1))];
        if (Number.isNaN(value)) continue;
        sum += value;
        count++;
      }
      coarse[to++] = sum / count;
    }
  }
  return coarse;
}

/** Moves each hole to the mean of its four neighbours. */
function relax(heights: Float32Array, width: number, holes: Int32Array): void {
  for (let k = 0; k < holes.length; k++) {
    const i = holes[k];
    const x = i % width;
    const west = heights[x > 0 ? i - 1 : i];
    const east = heights[x < width - 1 ? i + 1 : i];
    const north = heights[i >= width ? i - width : i];
    const south = heights[i + width < heights.length ? i + width : i];
    heights[i] = (west + east + north + south) / 4;
  }
}
