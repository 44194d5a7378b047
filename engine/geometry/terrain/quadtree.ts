// A terrain's quadtree: the height bounds and geometric error of every patch, at every level of detail.

import type { Lattice } from "../geometry.ts";
import { decimate, residualsOf, PATCH_CELLS, patchCount, type Residuals } from "./decimate.ts";

/** The patches of one level, row by row. */
export interface LodLevel {
  across: number;
  down: number;
  low: Float32Array;
  high: Float32Array;
  /** The root-mean-square difference from the full-resolution data. */
  error: Float32Array;
}

export interface Quadtree {
  /** Finest first. The last level is the one patch that covers everything. */
  levels: LodLevel[];
  /** For every level but the finest. */
  residuals: Residuals[];
  /** No residual exceeds this times its level's stride. */
  maxResidual: number;
}

function emptyLevel({ columns, rows }: Lattice): LodLevel {
  const [across, down] = [patchCount(columns), patchCount(rows)];
  const filled = (value: number) => new Float32Array(across * down).fill(value);
  return { across, down, low: filled(Infinity), high: filled(-Infinity), error: filled(0) };
}

function finestLevel(lattice: Lattice): LodLevel {
  const { columns, rows, heights } = lattice;
  const level = emptyLevel(lattice);
  for (let row = 0; row < rows; row++) {
    // A row on a border belongs to the patches on both sides of it.
    const above = Math.max(0, Math.ceil(row / PATCH_CELLS) - 1) * level.across;
    const below = Math.min(level.down - 1, Math.floor(row / PATCH_CELLS)) * level.across;
    for (let x = 0; x < level.across; x++) {
      const last = row * columns + Math.min(columns - 1, (x + 1) * PATCH_CELLS);
      let rowLow = heights[last];
      let rowHigh = rowLow;
      for (let at = row * columns + x * PATCH_CELLS; at < last; at++) {
        if (heights[at] < rowLow) rowLow = heights[at];
        if (heights[at] > rowHigh) rowHigh = heights[at];
      }
      level.low[below + x] = Math.min(level.low[below + x], rowLow);
      level.high[below + x] = Math.max(level.high[below + x], rowHigh);
      level.low[above + x] = Math.min(level.low[above + x], rowLow);
      level.high[above + x] = Math.max(level.high[above + x], rowHigh);
    }
  }
  return level;
}

function parentLevel(finer: LodLevel, lattice: Lattice, errors: Float32Array): LodLevel {
  const level = emptyLevel(lattice);
  for (let child = 0; child < finer.error.length; child++) {
    const at = (Math.floor(child / finer.across) >> 1) * level.across + ((child % finer.across) >> 1);
    level.low[at] = Math.min(level.low[at], finer.low[child]);
    level.high[at] = Math.max(level.high[at], finer.high[child]);
    errors[at] += finer.error[child] ** 2 / 4;
  }
  return { ...level, error: errors.map(Math.sqrt) };
}

/** `steepSlope` sets the range of the 8-bit residuals. */
export function buildQuadtree(data: Lattice, steepSlope: number): Quadtree {
  const tree: Quadtree = { levels: [finestLevel(data)], residuals: [], maxResidual: steepSlope / 2 };
  for (let finer = data; Math.max(finer.columns, finer.rows) > PATCH_CELLS + 1;) {
    const { lattice, errors } = decimate(finer);
    tree.levels.push(parentLevel(tree.levels.at(-1)!, lattice, errors));
    tree.residuals.push(residualsOf(data, lattice, tree.maxResidual));
    finer = lattice;
  }
  return tree;
}
