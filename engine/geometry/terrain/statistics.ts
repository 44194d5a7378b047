// Estimates a terrain's sea level and steepness from a sample of its heights. Its default look depends on them.

import type { Heightfield } from "../../formats/types.ts";
import type { Lattice } from "../geometry.ts";

export interface TerrainStatistics {
  /** In the file's own values, if the data seems to hold a sea. */
  seaLevel: number | null;
  /** The fraction of the data that the sea covers. */
  seaShare: number;
  /** The 96th percentile of the land's slopes, as a rise for each column. */
  steepSlope: number;
}

const SAMPLES_PER_SIDE = 192;
/** This fraction of the data must be at or under sea level for it to count as a sea. */
const MIN_SEA_FRACTION = 0.02;

/** `aspect` is the distance between rows over that between columns. */
export function terrainStatistics(
  { columns, rows, heights }: Lattice,
  aspect: number,
  field: Heightfield,
): TerrainStatistics {
  const { min, max, white, metresPerUnit } = field;
  const step = Math.ceil(Math.max(columns, rows) / SAMPLES_PER_SIDE);
  // Fine data is measured over several cells, so that its noise is not mistaken for relief.
  const baseline = Math.ceil(Math.max(columns, rows) / 1400);
  const samples: { height: number; slope: number }[] = [];
  for (let row = 0; row + baseline < rows; row += step) {
    for (let at = row * columns; at + baseline < (row + 1) * columns; at += step) {
      const slope =
        Math.hypot(heights[at + baseline] - heights[at], (heights[at + baseline * columns] - heights[at]) / aspect) /
        baseline;
      samples.push({ height: heights[at], slope });
    }
  }

  // Measurements put the sea at 0. In a picture it is the lowest value, plus a level or two of compression noise.
  const range = max - min;
  const shore = metresPerUnit ? 0 : min + range * (white === 255 ? 0.009 : 0.001);
  const submerged = samples.filter(({ height }) => height <= shore).length;
  const beach = samples.filter(({ height }) => height > shore && height <= 3 * shore - 2 * min).length;
  const hasSea =
    max > shore && submerged > MIN_SEA_FRACTION * samples.length && (!!metresPerUnit || submerged > 2 * beach);

  const slopes = Float32Array.from(
    samples.filter(({ height }) => !hasSea || height > shore),
    ({ slope }) => slope,
  ).sort();
  const minSlope = (range || 1) / Math.max(columns, rows);
  const percentile = (share: number) => slopes[Math.floor(slopes.length * share)] ?? 0;
  // A few cliffs on a plain count too, or exaggeration would turn them into spikes.
  const steepSlope = Math.max(minSlope, percentile(0.96), percentile(0.997) / 2.5);
  return {
    seaLevel: hasSea ? shore : null,
    seaShare: hasSea ? submerged / samples.length : 0,
    steepSlope,
  };
}
