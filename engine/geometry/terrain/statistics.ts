// Facts about a terrain that its look is tuned by, from a sample of its heights: where the sea is, and how steep the land.

import type { Heightfield } from "../../formats/types.ts";
import type { Lattice } from "../geometry.ts";

export interface TerrainStatistics {
  /** In the file's own values, if the data seems to hold a sea. */
  seaLevel: number | null;
  /** The share of the data that the sea covers. */
  seaShare: number;
  /** The rise for each column that only a twenty-fifth of the land is steeper than. */
  steepSlope: number;
}

const SAMPLES_PER_SIDE = 192;
/** This share of the data must be at or under sea level for it to count as a sea. */
const LEAST_SEA = 0.02;

/** `aspect` is the distance between rows over that between columns. */
export function terrainStatistics(
  { columns, rows, heights }: Lattice,
  aspect: number,
  field: Heightfield,
): TerrainStatistics {
  const { min, max, white, metresPerUnit } = field;
  const step = Math.ceil(Math.max(columns, rows) / SAMPLES_PER_SIDE);
  // Fine data is measured over several cells, so that its noise does not pass for relief.
  const run = Math.ceil(Math.max(columns, rows) / 1400);
  const samples: { height: number; slope: number }[] = [];
  for (let row = 0; row + run < rows; row += step) {
    for (let at = row * columns; at + run < (row + 1) * columns; at += step) {
      const slope =
        Math.hypot(heights[at + run] - heights[at], (heights[at + run * columns] - heights[at]) / aspect) / run;
      samples.push({ height: heights[at], slope });
    }
  }

  // Measurements put the sea at 0. A picture shows it as a floor, which compression leaves a level or two deep.
  const range = max - min;
  const shore = metresPerUnit ? 0 : min + range * (white === 255 ? 0.009 : 0.001);
  const submerged = samples.filter(({ height }) => height <= shore).length;
  const beach = samples.filter(({ height }) => height > shore && height <= 3 * shore - 2 * min).length;
  const hasSea = max > shore && submerged > LEAST_SEA * samples.length && (!!metresPerUnit || submerged > 2 * beach);

  const slopes = Float32Array.from(
    samples.filter(({ height }) => !hasSea || height > shore),
    ({ slope }) => slope,
  ).sort();
  const gentlest = (range || 1) / Math.max(columns, rows);
  const percentile = (share: number) => slopes[Math.floor(slopes.length * share)] ?? 0;
  // A few cliffs on a plain count for something too, or exaggeration would turn them into needles.
  const steepSlope = Math.max(gentlest, percentile(0.96), percentile(0.997) / 2.5);
  return {
    seaLevel: hasSea ? shore : null,
    seaShare: hasSea ? submerged / samples.length : 0,
    steepSlope,
  };
}
