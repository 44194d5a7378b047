// What is known about each patch of a terrain, at every level of detail: its range of heights, and how wrong it is.

import type { Lattice } from "../geometry.ts";
import { decimate, residualsOf, PATCH_CELLS, patchCount, type Residuals } from "./decimate.ts";

/** The patches of one level, row by row. */
export interface LodLevel {
  across: number;
  down: number;
  low: Float32Array;
  high: Float32Array;
  /** By how much the patch misses the data, as a root mean square. */
  error: Float32Array;
}

export interface Quadtree {
  /** Finest first. The last tier is the one patch that covers everything. */
  levels: LodLevel[];
  /** For every tier but the finest. */
  residuals: Residuals[];
  /** No vertex is lifted or lowered by more than this times its stride. */
  maxResidual: number;
}

function emptyLevel({ columns, rows }: Lattice): LodLevel {
  const [across, down] = [patchCount(columns), patchCount(rows)];
  const filled = (value: number) => new Float32Array(across * down).fill(value);
  return { across, down, low: filled(Infinity), high: filled(-Infinity), error: filled(0) };
}

function finestLevel(lattice: Lattice): LodLevel {
  const { columns, rows, heights } = lattice;
  const tier = emptyLevel(lattice);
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

function parentLevel(finer: LodLevel, lattice: Lattice, misses: Float32Array): LodLevel {
  const tier = emptyLevel(lattice);
  for (let child = 0; child < finer.error.length; child++) {
    const at = (Math.floor(child / finer.across) >> 1) * tier.across + ((child % finer.across) >> 1);
    tier.low[at] = Math.min(tier.low[at], finer.low[child]);
    tier.high[at] = Math.max(tier.high[at], finer.high[child]);
    misses[at] += finer.error[child] ** 2 / 4;
  }
  return { ...tier, error: misses.map(Math.sqrt) };
}

/** `steepSlope` is the survey's. It decides how the residuals spend their eight bits. */
export function buildQuadtree(data: Lattice, steepSlope: number): Quadtree {
  const tree: Quadtree = { levels: [finestLevel(data)], residuals: [], maxResidual: steepSlope / 2 };
  for (let finer = data; Math.max(finer.columns, finer.rows) > PATCH_CELLS + 1;) {
    const { lattice, misses } = decimate(finer);
    tree.levels.push(parentLevel(tree.levels.at(-1)!, lattice, misses));
    tree.residuals.push(residualsOf(data, lattice, tree.maxResidual));
    finer = lattice;
  }
  return tree;
}
