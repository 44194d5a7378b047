// Coarser copies of a terrain's heights. Dropping samples alone would cut off ridges and fill valleys, so the samples
// that stay are adjusted to fit the data, as in the predict and update steps of a lifting wavelet.

import type { Lattice } from "../geometry.ts";

/** Cells along a patch's side. At level l, each of them spans 2^l of the data's. */
export const PATCH_CELLS = 8;

/** How much of a dropped sample's prediction error each neighbour absorbs. It is close to the least-squares fit. */
const UPDATE_WEIGHT = 0.2;
/** A mean would hide a lone peak, so a patch's error is at least its largest error over this. */
const PEAK_DISCOUNT = 10;

export const patchCount = (samples: number): number => Math.ceil((samples - 1) / PATCH_CELLS);

/** Each patch's sum of squared errors, and the largest of them. */
interface PatchErrors {
  sums: Float32Array;
  worst: Float32Array;
}

/** Fills row `z` of the coarser lattice, and sums the errors of the cells south of it. V8 optimises a short loop sooner. */
function decimateRow(finer: Lattice, { columns, rows, heights }: Lattice, z: number, { sums, worst }: PatchErrors) {
  const { columns: pitch, heights: fine } = finer;
  const north = Math.min(finer.rows - 1, 2 * z) * pitch;
  const south = Math.min(finer.rows - 1, 2 * z + 2) * pitch;
  for (let x = 0; x < columns; x++) heights[z * columns + x] += fine[north + Math.min(pitch - 1, 2 * x)];
  if (z === rows - 1) return;
  const patchRow = Math.floor(z / PATCH_CELLS) * patchCount(columns);
  for (let x = 0, at = z * columns; x < columns - 1; x++, at++) {
    const west = 2 * x;
    const northWest = fine[north + west];
    const northEast = fine[north + Math.min(pitch - 1, west + 2)];
    const southWest = fine[south + west];
    const top = fine[north + west + 1] - (northWest + northEast) / 2;
    const side = fine[north + pitch + west] - (northWest + southWest) / 2;
    const diagonal = fine[north + pitch + west + 1] - (northEast + southWest) / 2;
    heights[at] += UPDATE_WEIGHT * (top + side);
    heights[at + 1] += UPDATE_WEIGHT * (top + diagonal);
    heights[at + columns] += UPDATE_WEIGHT * (side + diagonal);
    const squares = top * top + side * side + diagonal * diagonal;
    const patch = patchRow + ((x / PATCH_CELLS) | 0);
    sums[patch] += squares;
    if (squares > worst[patch]) worst[patch] = squares;
  }
}

/** Halves the resolution, keeping the last row and column. `errors` holds each patch's mean squared error. */
export function decimate(finer: Lattice): { lattice: Lattice; errors: Float32Array } {
  const [columns, rows] = [(finer.columns >> 1) + 1, (finer.rows >> 1) + 1];
  const lattice = { columns, rows, step: 2 * finer.step, heights: new Float32Array(columns * rows) };
  const sums = new Float32Array(patchCount(columns) * patchCount(rows));
  const worst = new Float32Array(sums.length);
  for (let z = 0; z < rows; z++) decimateRow(finer, lattice, z, { sums, worst });
  const errors = sums.map((sum, patch) => Math.max(sum / (2 * PATCH_CELLS) ** 2, worst[patch] / PEAK_DISCOUNT ** 2));
  return { lattice, errors };
}

/** One level's fitted heights minus the data's own, row by row. 127 stands for `maxResidual` times the stride. */
export interface Residuals {
  columns: number;
  rows: number;
  data: Int8Array;
}

/**
 * Sized as a mip level, which leaves out the far border; the last row and column are 0 and stand in for it.
 * Possible patch corners are 0 too, since patches of three levels may have to agree there.
 */
export function residualsOf(data: Lattice, fitted: Lattice, maxResidual: number): Residuals {
  const { columns: fittedColumns, step, heights } = fitted;
  const columns = Math.max(1, Math.floor(data.columns / step));
  const rows = Math.max(1, Math.floor(data.rows / step));
  const residuals = new Int8Array(columns * rows);
  const { heights: samples, columns: pitch } = data;
  const perUnit = 127 / (maxResidual * step);
  for (let z = 0; z < rows - 1; z++) {
    for (let x = 0; x < columns - 1; x++) {
      if (((x | z) & (PATCH_CELLS / 2 - 1)) === 0) continue;
      const residual = (heights[z * fittedColumns + x] - samples[(z * pitch + x) * step]) * perUnit;
      residuals[z * columns + x] = residual > 127 ? 127 : residual < -127 ? -127 : Math.floor(residual + 0.5);
    }
  }
  return { columns, rows, data: residuals };
}
