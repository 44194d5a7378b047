// Heights made ready for the terrain renderer. They keep the file's own values.

import { fillHoles } from "../../formats/fill-holes.ts";
import { resample } from "../../formats/resample.ts";
import type { Heightfield } from "../../formats/types.ts";
import type { Lattice, TerrainGeometry } from "../geometry.ts";
import { proportions, type Sizing } from "../proportions.ts";
import { buildQuadtree } from "./quadtree.ts";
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
/** With more levels than this, a step is too small to see. */
const MOST_LEVELS = 5000;
/** The most relief that `steepness` may ask for, as a share of the longer side. */
const MOST_RELIEF = 0.16;

function prepared(field: Heightfield, refine: boolean): Lattice {
  let { width: columns, height: rows } = field;
  let heights = fillHoles(field);
  const eightBit = field.white === 255;
  const step = eightBit ? 1 : refine ? quantizationStep(field.heights) : 0;
  // An 8-bit picture is often a JPEG, whose ripples are a level high.
  if (step > 0 && (field.max - field.min) / step < MOST_LEVELS)
    heights = dequantize(heights, columns, rows, step * (eightBit ? 0.9 : 0.5));

  const split = refine ? Math.floor(REFINED_CELLS / (Math.max(columns, rows) - 1)) : 1;
  if (split > 1) {
    [columns, rows] = [(columns - 1) * split + 1, (rows - 1) * split + 1];
    heights = resample({ ...field, heights, missing: 0 }, columns, rows).heights;
  }
  return { columns, rows, step: 1, heights, subdivision: Math.max(1, split) };
}

const lattices = [
  new WeakMap<Heightfield, ReturnType<typeof analysed>>(),
  new WeakMap<Heightfield, ReturnType<typeof analysed>>(),
];

function analysed(field: Heightfield, refine: boolean) {
  const lattice = prepared(field, refine);
  const [cellX, cellZ] = field.cellSize ?? [1, 1];
  const aspect = cellZ / cellX;
  const survey = terrainStatistics(lattice, aspect, field);
  return { lattice, aspect, ...survey, ...buildQuadtree(lattice, survey.steepSlope) };
}

export function terrainGeometry(field: Heightfield, options: TerrainOptions): TerrainGeometry {
  // The costly part depends on the data alone, so changing a size or a tolerance is instant.
  const known = lattices[Number(options.refine)];
  const analysis = known.get(field) ?? analysed(field, options.refine);
  known.set(field, analysis);

  const { lattice, levels, steepSlope } = analysis;
  const [low, high] = [levels[levels.length - 1].low[0], levels[levels.length - 1].high[0]];
  const given = proportions(field, field.max - field.min || 1, options);
  const [across, along] = [given.cellX * (field.width - 1), given.cellZ * (field.height - 1)];
  const cell = across / (lattice.columns - 1);
  const wanted = Math.min(
    (options.steepness * cell) / steepSlope,
    (MOST_RELIEF * Math.max(across, along)) / (high - low || 1),
  );
  // True proportions are never flattened.
  const rise = options.steepness === 0 ? given.rise : given.exaggeration ? Math.max(given.rise, wanted) : wanted;
  return {
    kind: "terrain",
    ...analysis,
    tolerance: options.tolerance,
    walls: options.walls,
    metresPerUnit: field.metresPerUnit,
    exaggeration: given.exaggeration && (given.exaggeration * rise) / given.rise,
    min: [0, low, 0],
    max: [lattice.columns - 1, high, lattice.rows - 1],
    scale: [cell, rise, along / (lattice.rows - 1)],
    offset: [-across / 2, options.size > 0 ? -low * rise : 0, -along / 2],
    heightBase: 0,
    heightSpan: 1,
  };
}
