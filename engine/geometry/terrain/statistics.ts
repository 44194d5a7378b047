// Estimates a terrain's sea level and steepness from a sample of its heights. Its default look depends on them.

import type { Heightfield } from "../../formats/types.ts";
import type { Lattice } from "../geometry.ts";
import type { BasinMask } from "./basin-mask.ts";
import { findDryBasins } from "./basins.ts";
import type { Site } from "./site.ts";

export interface TerrainStatistics {
  /** In the file's own values, if the data seems to hold a sea. */
  seaLevel: number | null;
  /** The fraction of the data that the sea covers. */
  seaShare: number;
  /** Where ground below the sea's level stays dry, if there is any beside a sea. */
  dryBasins?: BasinMask;
  /** Samples all round the edge of the data. */
  border: { column: number; row: number; height: number }[];
  /** Water up to this height covers enough of the border that open sea lies beyond. */
  coastLevel: number;
  /** The 96th percentile of the land's slopes, as a rise for each column. */
  steepSlope: number;
}

const SAMPLES_PER_SIDE = 192;
/** This fraction of the data must be at or under sea level for it to count as a sea. */
const MIN_SEA_FRACTION = 0.02;

const MIN_WET_BORDER = 0.05;
const BORDER_SAMPLES = 200;

function borderOf({ columns, rows, heights }: Lattice): TerrainStatistics["border"] {
  const [east, south] = [columns - 1, rows - 1];
  return Array.from({ length: BORDER_SAMPLES }, (_, i) => {
    // Along the north and east sides, then the same turned half round.
    const along = ((((2 * i) % BORDER_SAMPLES) + 1) / BORDER_SAMPLES) * (east + south);
    const [x, z] = [Math.round(Math.min(along, east)), Math.round(Math.max(0, along - east))];
    const [column, row] = 2 * i < BORDER_SAMPLES ? [x, z] : [east - x, south - z];
    return { column, row, height: heights[row * columns + column] };
  });
}

/** `aspect` is the distance between rows over that between columns. */
export function terrainStatistics(
  lattice: Lattice,
  aspect: number,
  field: Heightfield,
  site?: Site,
): TerrainStatistics {
  const { columns, rows, heights } = lattice;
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
  const seemsWet =
    max > shore && submerged > MIN_SEA_FRACTION * samples.length && (!!metresPerUnit || submerged > 2 * beach);
  const dry = site && !site.climate ? "all" : seemsWet && metresPerUnit ? findDryBasins(lattice, site) : undefined;
  const hasSea = seemsWet && dry !== "all";
  const dryBasins = dry === "all" ? undefined : dry;
  const border = borderOf(lattice);
  const borderHeights = Float32Array.from(border, ({ height }) => height).sort();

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
    dryBasins,
    border,
    coastLevel: borderHeights[Math.floor(border.length * MIN_WET_BORDER)],
    steepSlope,
  };
}
