// What is known about each patch of a terrain, at every level of detail: its range of heights, and how wrong it is.

import type { Lattice } from "../geometry/geometry.ts";
import { halved, liftsOf, PATCH_CELLS, patchesAlong, type Lifts } from "./fitting.ts";

/** The patches of one level, row by row. */
export interface Tier {
  across: number;
  down: number;
  low: Float32Array;
  high: Float32Array;
  /** By how much the patch misses the data, as a root mean square. */
  error: Float32Array;
}

export interface Quadtree {
  /** Finest first. The last tier is the one patch that covers everything. */
  tiers: Tier[];
  /** For every tier but the finest. */
  lifts: Lifts[];
  /** No vertex is lifted or lowered by more than this times its stride. */
  mostLift: number;
}

function emptyTier({ columns, rows }: Lattice): Tier {
  const [across, down] = [patchesAlong(columns), patchesAlong(rows)];
  const filled = (value: number) => new Float32Array(across * down).fill(value);
  return { across, down, low: filled(Infinity), high: filled(-Infinity), error: filled(0) };
}

function finestTier(lattice: Lattice): Tier {
  const { columns, rows, heights } = lattice;
  const tier = emptyTier(lattice);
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

function tierAbove(finer: Tier, lattice: Lattice, misses: Float32Array): Tier {
  const tier = emptyTier(lattice);
  for (let child = 0; child < finer.error.length; child++) {
    const at = (Math.floor(child / finer.across) >> 1) * tier.across + ((child % finer.across) >> 1);
    tier.low[at] = Math.min(tier.low[at], finer.low[child]);
    tier.high[at] = Math.max(tier.high[at], finer.high[child]);
    misses[at] += finer.error[child] ** 2 / 4;
  }
  return { ...tier, error: misses.map(Math.sqrt) };
}

/** `steepSlope` is the survey's. It decides how the lifts spend their eight bits. */
export function buildQuadtree(data: Lattice, steepSlope: number): Quadtree {
  const tree: Quadtree = { tiers: [finestTier(data)], lifts: [], mostLift: steepSlope / 2 };
  for (let finer = data; Math.max(finer.columns, finer.rows) > PATCH_CELLS + 1;) {
    const { lattice, misses } = halved(finer);
    tree.tiers.push(tierAbove(tree.tiers.at(-1)!, lattice, misses));
    tree.lifts.push(liftsOf(data, lattice, tree.mostLift));
    finer = lattice;
  }
  return tree;
}
