// Prepares heights for the terrain renderer, keeping the file's own values. It is downloaded on first use.

import { fillHoles } from "../../formats/fill-holes.ts";
import { resample } from "../../formats/resample.ts";
import type { Heightfield } from "../../formats/types.ts";
import type { Lattice, TerrainGeometry } from "../geometry.ts";
import { proportions, type Sizing } from "../proportions.ts";
import { buildQuadtree } from "./quadtree.ts";
import { siteOf, type Climate, type Site } from "./site.ts";
import { terrainStatistics } from "./statistics.ts";
import { quantizationStep, dequantize } from "./dequantize.ts";

export interface TerrainOptions extends Sizing {
  refine: boolean;
  steepness: number;
  tolerance: number;
  walls: boolean;
}

/** Refining subdivides small data until it has about this many cells a side. */
const REFINED_CELLS = 1100;
/** With more distinct heights than this, a step is too small to see. */
const MAX_TERRACES = 5000;
/** The most relief that `steepness` may ask for, as a fraction of the longer side. */
const MAX_RELIEF = 0.16;

/** The fraction of `steepness` that a real place with this many metres of relief gets, so that a plain stays a plain. */
const dramaOf = (relief: number) => Math.max(0.15, Math.min(1, relief / 500));

function prepareLattice(field: Heightfield, refine: boolean): Lattice {
  let { width: columns, height: rows } = field;
  let heights = fillHoles(field);
  const eightBit = field.white === 255;
  const step = eightBit ? 1 : refine ? quantizationStep(field.heights) : 0;
  // An 8-bit picture is often a JPEG, whose ripples are a level high.
  if (step > 0 && (field.max - field.min) / step < MAX_TERRACES) {
    const measured = heights;
    heights = dequantize(measured, columns, rows, step * (eightBit ? 0.9 : 0.5));
    // Smoothing would lift the sea beside a coast into a strip of land.
    if (field.metresPerUnit) for (let at = 0; at < heights.length; at++) if (measured[at] === 0) heights[at] = 0;
  }

  const split = refine ? Math.floor(REFINED_CELLS / (Math.max(columns, rows) - 1)) : 1;
  if (split > 1) {
    [columns, rows] = [(columns - 1) * split + 1, (rows - 1) * split + 1];
    heights = resample({ ...field, heights, missing: 0 }, columns, rows).heights;
  }
  return { columns, rows, step: 1, heights, subdivision: Math.max(1, split) };
}

/** Unrefined, then refined. */
const analysisCaches = [0, 1].map(() => new WeakMap<Heightfield, ReturnType<typeof analyse>>());

function analyse(field: Heightfield, refine: boolean, site?: Site) {
  const lattice = prepareLattice(field, refine);
  const [cellX, cellZ] = field.cellSize ?? [1, 1];
  const aspect = cellZ / cellX;
  const statistics = terrainStatistics(lattice, aspect, field, site);
  return { lattice, aspect, ...statistics, ...buildQuadtree(lattice, statistics.steepSlope) };
}

/** `climate` is needed for heights that are placed on Earth. */
export function terrainGeometry(field: Heightfield, options: TerrainOptions, climate?: Climate): TerrainGeometry {
  const site = siteOf(field, climate);
  // The costly part depends on the data alone, so changing a size or a tolerance is instant.
  const cache = analysisCaches[Number(options.refine)];
  const analysis = cache.get(field) ?? analyse(field, options.refine, site);
  cache.set(field, analysis);

  const { lattice, levels, steepSlope } = analysis;
  const [low, high] = [levels[levels.length - 1].low[0], levels[levels.length - 1].high[0]];
  const given = proportions(field, field.max - field.min || 1, options);
  const [across, along] = [given.cellX * (field.width - 1), given.cellZ * (field.height - 1)];
  const cell = across / (lattice.columns - 1);
  const maxRise = (MAX_RELIEF * Math.max(across, along)) / (high - low || 1);
  const drama = site && field.metresPerUnit ? dramaOf((high - low) * field.metresPerUnit) : 1;
  const wanted = Math.min((drama * options.steepness * cell) / steepSlope, maxRise);
  // True proportions are never flattened.
  const rise = options.steepness === 0 ? given.rise : given.exaggeration ? Math.max(given.rise, wanted) : wanted;
  return {
    kind: "terrain",
    ...analysis,
    tolerance: options.tolerance,
    walls: options.walls,
    site,
    metresPerUnit: field.metresPerUnit,
    metresPerCell: field.cellSize && (field.cellSize[0] * (field.width - 1)) / (lattice.columns - 1),
    exaggeration: given.exaggeration && (given.exaggeration * rise) / given.rise,
    min: [0, low, 0],
    max: [lattice.columns - 1, high, lattice.rows - 1],
    scale: [cell, rise, along / (lattice.rows - 1)],
    offset: [-across / 2, options.size > 0 ? -low * rise : 0, -along / 2],
    heightBase: 0,
    heightSpan: 1,
  };
}
