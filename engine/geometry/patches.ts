// Bezier patches as a Geometry: one patch for each height.

import { fillHoles } from "../formats/fill-holes.ts";
import type { Heightfield } from "../formats/types.ts";
import { bezierLandscape, controlNet, patchBorders, surfaceAt, type LandscapeOptions } from "./bezier.ts";
import { fittedGeometry, type MeshGeometry } from "./geometry.ts";
import { isUnitless, proportions, type Sizing } from "./proportions.ts";

export type PatchOptions = Sizing & LandscapeOptions;

/** Tessellation is lowered to keep a landscape within this many cells. */
const MAX_CELLS = 1_000_000;

export function patchGeometry(field: Heightfield, options: PatchOptions): MeshGeometry {
  const { width, height } = field;
  const { cellX, rise } = proportions(field, field.max - field.min || 1, options);
  // Plain numbers are already in patch units; pictures and elevation data are converted to them.
  const heightSpan = isUnitless(field) ? 1 : cellX / rise;
  const grid = { width, height, heights: fillHoles(field).map((value) => value / heightSpan) };

  const tessellation = Math.min(options.tessellation, Math.floor(Math.sqrt(MAX_CELLS / (width * height))));
  const landscape = { ...options, tessellation };
  const mesh = bezierLandscape(grid, landscape);
  const [columns, rows] = [width * tessellation + 1, height * tessellation + 1];
  const heights = new Float32Array(columns * rows);
  for (let vertex = 0; vertex < heights.length; vertex++) heights[vertex] = mesh.positions[3 * vertex + 1];
  return {
    ...fittedGeometry(mesh, options.size),
    heightSpan,
    lattice: { columns, rows, step: 1 / tessellation, heights },
    exactAt: (x, z) => surfaceAt(grid, x, z),
    controlNet: () => controlNet(grid),
    patchBorders: () => patchBorders(grid, landscape),
  };
}
