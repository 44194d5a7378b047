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

/** The bounds of the patches in row `z`. A sample on a border belongs to the patches on both sides of it. */
function boundRow({ columns, rows, heights }: Lattice, { across, low, high }: LodLevel, z: number): void {
  const lastRow = Math.min(rows - 1, (z + 1) * PATCH_CELLS);
  for (let x = 0; x < across; x++) {
    const width = Math.min(PATCH_CELLS, columns - 1 - x * PATCH_CELLS);
    // prettier-ignore
    let least = Infinity, most = -Infinity;
    for (let row = z * PATCH_CELLS; row <= lastRow; row++) {
      for (let at = row * columns + x * PATCH_CELLS, last = at + width; at <= last; at++) {
        if (heights[at] < least) least = heights[at];
        if (heights[at] > most) most = heights[at];
      }
    }
    low[z * across + x] = least;
    high[z * across + x] = most;
  }
}

function finestLevel(lattice: Lattice): LodLevel {
  const level = emptyLevel(lattice);
  for (let z = 0; z < level.down; z++) boundRow(lattice, level, z);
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
