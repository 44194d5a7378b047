// Changes the resolution of a heightfield or a picture.
import { regrid } from "../geo/georeference.ts";
import { heightfieldFrom } from "./heightfield.ts";
import { checkGridSize } from "./limits.ts";
import type { Heightfield, Pixels } from "./types.ts";

/** The weights of the source samples from `first` on that make one new sample. */
interface Taps {
  first: number;
  weights: number[];
}

/** The corners keep their places and heights. Shrinking averages over areas; growing is bicubic. */
export function resample(field: Heightfield, width: number, height: number): Heightfield {
  checkGridSize(width, height);
  if (width === field.width && height === field.height) return field;
  const across = gridTaps(field.width, width);
  const heights = new Float32Array(width * height);
  const sums = new Float64Array(field.width);
  const coverage = new Float64Array(field.width);
  gridTaps(field.height, height).forEach((down, y) => {
    blendRows(field.heights, down, sums, coverage);
    for (let x = 0; x < width; x++) {
      const covered = blend(coverage, across[x], 1, 0);
      // The clamp keeps the cubic from overshooting below a flat sea.
      const value = Math.min(field.max, Math.max(field.min, blend(sums, across[x], 1, 0) / covered));
      heights[y * width + x] = covered < 0.5 ? NaN : value;
    }
  });
  const stretch = (from: number, to: number) => Math.max(1, from - 1) / Math.max(1, to - 1);
  const [stepX, stepY] = [stretch(field.width, width), stretch(field.height, height)];
  return heightfieldFrom(width, height, heights, {
    ...field,
    cellSize: field.cellSize && [field.cellSize[0] * stepX, field.cellSize[1] * stepY],
    georeference: field.georeference && regrid(field.georeference, [0, 0], [stepX, stepY]),
    colors: field.colors && resamplePixels(field.colors, width, height),
  });
}

export function resamplePixels(pixels: Pixels, width: number, height: number): Pixels {
  const taps = (from: number, to: number) =>
    Array.from({ length: to }, (_, i) => box(((i + 0.5) * from) / to - 0.5, from / to / 2, from));
  const across = taps(pixels.width, width);
  const data = new Uint8Array(width * height * 4);
  const sums = new Float64Array(pixels.width * 4);
  taps(pixels.height, height).forEach((down, y) => {
    blendRows(pixels.data, down, sums);
    for (let i = 0; i < width * 4; i++) data[y * width * 4 + i] = blend(sums, across[i >> 2], 4, i & 3) + 0.5;
  });
  const [stepX, stepY] = [pixels.width / width, pixels.height / height];
  const georeference =
    pixels.georeference && regrid(pixels.georeference, [(stepX - 1) / 2, (stepY - 1) / 2], [stepX, stepY]);
  return { kind: "pixels", width, height, data, georeference };
}

function gridTaps(from: number, to: number): Taps[] {
  const step = (from - 1) / Math.max(1, to - 1);
  return Array.from({ length: to }, (_, i) => {
    const centre = Math.min(from - 1, i * step);
    if (step < 1 && from > 1) return cubic(centre, from);
    // The box narrows at the border, so that it stays centred and a slope stays straight.
    return box(centre, Math.min(step / 2, centre + 0.5, from - 0.5 - centre), from);
  });
}

function box(centre: number, radius: number, count: number): Taps {
  const low = Math.max(0, centre + 0.5 - Math.max(0.5, radius));
  const high = Math.min(count, centre + 0.5 + Math.max(0.5, radius));
  const first = Math.floor(low);
  const weights = [];
  for (let k = first; k < high; k++) weights.push((Math.min(high, k + 1) - Math.max(low, k)) / (high - low));
  return { first, weights };
}

/** Catmull-Rom, with the samples beyond the border extrapolated linearly. */
function cubic(centre: number, count: number): Taps {
  const cell = Math.min(count - 2, Math.floor(centre));
  const t = centre - cell;
  const s = 1 - t;
  const weights = [(-t * s * s) / 2, s + t * s * (1 - 1.5 * t), t + t * s * (1 - 1.5 * s), (-t * t * s) / 2];
  if (cell === count - 2) {
    const beyond = weights.pop()!;
    weights[2] += 2 * beyond;
    weights[1] -= beyond;
  }
  if (cell === 0) {
    const beyond = weights.shift()!;
    weights[0] += 2 * beyond;
    weights[1] -= beyond;
  }
  return { first: Math.max(0, cell - 1), weights };
}

/** Sums rows by weight, and in `coverage` the weight of the samples that have data. */
function blendRows(values: Float32Array | Uint8Array, taps: Taps, sums: Float64Array, coverage?: Float64Array): void {
  sums.fill(0);
  coverage?.fill(1);
  taps.weights.forEach((weight, k) => {
    const start = (taps.first + k) * sums.length;
    for (let x = 0; x < sums.length; x++) {
      const value = values[start + x];
      if (Number.isNaN(value)) coverage![x] -= weight;
      else sums[x] += weight * value;
    }
  });
}

function blend(row: Float64Array, { first, weights }: Taps, stride: number, offset: number): number {
  let sum = 0;
  for (let k = 0; k < weights.length; k++) sum += weights[k] * row[(first + k) * stride + offset];
  return sum;
}
