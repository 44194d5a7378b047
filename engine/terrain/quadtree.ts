// What is known about each patch of a terrain, at every level of detail: its range of heights, and how wrong it is.

import type { Lattice } from "../geometry/geometry.ts";

/** Cells along a patch's side. At level l, each of them spans 2^l of the data's. */
export const PATCH_CELLS = 8;

/** A mean would hide a lone peak, so one counts for its height over this. */
const LONE_PEAK = 10;

/** The patches of one level, row by row. */
export interface Tier {
  across: number;
  down: number;
  low: Float32Array;
  high: Float32Array;
  /** By how much the patch misses the data, as a root mean square. */
  error: Float32Array;
}

function emptyTier({ columns, rows }: Lattice, level: number): Tier {
  const [across, down] = [columns, rows].map((samples) => Math.ceil((samples - 1) / (PATCH_CELLS << level)));
  const filled = (value: number) => new Float32Array(across * down).fill(value);
  return { across, down, low: filled(Infinity), high: filled(-Infinity), error: filled(0) };
}

function finestTier(lattice: Lattice): Tier {
  const { columns, rows, heights } = lattice;
  const tier = emptyTier(lattice, 0);
  for (let row = 0; row < rows; row++) {
    // A row on a border belongs to the patches on both sides of it.
    const above = Math.max(0, Math.ceil(row / PATCH_CELLS) - 1) * tier.across;
    const below = Math.min(tier.down - 1, Math.floor(row / PATCH_CELLS)) * tier.across;
    for (let x = 0; x < tier.across; x++) {
      const last = row * columns + Math.min(columns - 1, (x + 1) * PATCH_CELLS);
      let rowLow = heights[last];
      let rowHigh = rowLow;
      for (let at = row * columns + x * PATCH_CELLS; at < last; at++) {
        if (heights[at] < rowLow) rowLow = heights[at];
        if (heights[at] > rowHigh) rowHigh = heights[at];
      }
      tier.low[below + x] = Math.min(tier.low[below + x], rowLow);
      tier.high[below + x] = Math.max(tier.high[below + x], rowHigh);
      tier.low[above + x] = Math.min(tier.low[above + x], rowLow);
      tier.high[above + x] = Math.max(tier.high[above + x], rowHigh);
    }
  }
  return tier;
}

/** The mean square of how far the midpoints of a patch's edges lie from the heights that the level below puts there. */
function patchError({ columns, rows, heights }: Lattice, level: number, x: number, z: number): number {
  const stride = 1 << level;
  const half = stride >> 1;
  const size = PATCH_CELLS * stride;
  const [lastColumn, lastRow] = [Math.min(columns - 1, (x + 1) * size), Math.min(rows - 1, (z + 1) * size)];
  let sum = 0;
  let worst = 0;
  for (let row = z * size; row < lastRow; row += stride) {
    const north = row * columns;
    const middle = Math.min(lastRow, row + half) * columns;
    const south = Math.min(lastRow, row + stride) * columns;
    for (let west = x * size; west < lastColumn; west += stride) {
      const centre = Math.min(lastColumn, west + half);
      const east = Math.min(lastColumn, west + stride);
      const top = heights[north + west] + heights[north + east] - 2 * heights[north + centre];
      const side = heights[north + west] + heights[south + west] - 2 * heights[middle + west];
      const diagonal = heights[north + east] + heights[south + west] - 2 * heights[middle + centre];
      const squares = top * top + side * side + diagonal * diagonal;
      sum += squares;
      if (squares > worst) worst = squares;
    }
  }
  // Each is twice the miss, and the fourth vertex of every cell is exact.
  return Math.max(sum / (16 * PATCH_CELLS * PATCH_CELLS), worst / (4 * LONE_PEAK * LONE_PEAK));
}

/** Finest first. The last tier is the one patch that covers everything. */
export function buildQuadtree(lattice: Lattice): Tier[] {
  const tiers = [finestTier(lattice)];
  for (let finer = tiers[0]; finer.across * finer.down > 1; finer = tiers[tiers.length - 1]) {
    const level = tiers.length;
    const tier = emptyTier(lattice, level);
    for (let at = 0; at < tier.error.length; at++)
      tier.error[at] = patchError(lattice, level, at % tier.across, Math.floor(at / tier.across));
    for (let child = 0; child < finer.error.length; child++) {
      const at = (Math.floor(child / finer.across) >> 1) * tier.across + ((child % finer.across) >> 1);
      tier.low[at] = Math.min(tier.low[at], finer.low[child]);
      tier.high[at] = Math.max(tier.high[at], finer.high[child]);
      tier.error[at] += finer.error[child] ** 2 / 4;
    }
    tier.error = tier.error.map(Math.sqrt);
    tiers.push(tier);
  }
  return tiers;
}
