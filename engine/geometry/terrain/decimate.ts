// Coarser copies of a terrain's heights. Merely dropping samples would cut off every ridge and fill every valley, so
// those that stay are lifted or lowered until the triangles between them fit the data. It is one step of a wavelet.

import type { Lattice } from "../geometry.ts";

/** Cells along a patch's side. At level l, each of them spans 2^l of the data's. */
export const PATCH_CELLS = 8;

/** The share of a dropped sample's miss that each of its two neighbours takes up: close to the least-squares fit. */
const TAKEN_UP = 0.2;
/** A mean would hide a lone peak, so one counts for its height over this. */
const LONE_PEAK = 10;

export const patchCount = (samples: number): number => Math.ceil((samples - 1) / PATCH_CELLS);

/** Every other sample and the last, fitted, and the mean square by which each of their patches misses `finer`. */
export function decimate(finer: Lattice): { lattice: Lattice; misses: Float32Array } {
  const { columns: wide, rows: deep, heights: fine } = finer;
  const columns = (wide >> 1) + 1;
  const rows = (deep >> 1) + 1;
  const across = patchCount(columns);
  const heights = new Float32Array(columns * rows);
  const sums = new Float32Array(across * patchCount(rows));
  const worst = new Float32Array(sums.length);
  for (let z = 0; z < rows; z++) {
    const north = Math.min(deep - 1, 2 * z) * wide;
    const south = Math.min(deep - 1, 2 * z + 2) * wide;
    const patchRow = Math.floor(z / PATCH_CELLS) * across;
    for (let x = 0, at = z * columns; x < columns; x++, at++) {
      const west = Math.min(wide - 1, 2 * x);
      heights[at] += fine[north + west];
      if (x === columns - 1 || z === rows - 1) continue;
      const east = Math.min(wide - 1, west + 2);
      // prettier-ignore
      const northWest = fine[north + west], northEast = fine[north + east], southWest = fine[south + west];
      const top = fine[north + west + 1] - (northWest + northEast) / 2;
      const side = fine[north + wide + west] - (northWest + southWest) / 2;
      const diagonal = fine[north + wide + west + 1] - (northEast + southWest) / 2;
      heights[at] += TAKEN_UP * (top + side);
      heights[at + 1] += TAKEN_UP * (top + diagonal);
      heights[at + columns] += TAKEN_UP * (side + diagonal);
      const squares = top * top + side * side + diagonal * diagonal;
      const patch = patchRow + ((x / PATCH_CELLS) | 0);
      sums[patch] += squares;
      if (squares > worst[patch]) worst[patch] = squares;
    }
  }
  return {
    lattice: { columns, rows, step: 2 * finer.step, heights },
    misses: sums.map((sum, patch) => Math.max(sum / (2 * PATCH_CELLS) ** 2, worst[patch] / LONE_PEAK ** 2)),
  };
}

/** One level's fitted heights less the data's own, row by row. 127 is `maxResidual` for each cell that a stride spans. */
export interface Residuals {
  columns: number;
  rows: number;
  data: Int8Array;
}

/**
 * Sized as a mipmap would be, which leaves out the far border. The last row and column are 0 and stand in for it.
 * So is every vertex that can be a patch's corner, where patches of three levels may have to agree.
 */
export function residualsOf(data: Lattice, { columns: wide, step, heights }: Lattice, maxResidual: number): Residuals {
  const columns = Math.max(1, Math.floor(data.columns / step));
  const rows = Math.max(1, Math.floor(data.rows / step));
  const residuals = new Int8Array(columns * rows);
  const { heights: samples, columns: pitch } = data;
  const perUnit = 127 / (maxResidual * step);
  for (let z = 0; z < rows - 1; z++) {
    for (let x = 0; x < columns - 1; x++) {
      if (((x | z) & (PATCH_CELLS / 2 - 1)) === 0) continue;
      const lift = (heights[z * wide + x] - samples[(z * pitch + x) * step]) * perUnit;
      residuals[z * columns + x] = lift > 127 ? 127 : lift < -127 ? -127 : Math.floor(lift + 0.5);
    }
  }
  return { columns, rows, data: residuals };
}
