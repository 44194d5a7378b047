// A heightfield with one vertex for each sample, as the height-field and terrain-mapping assignments draw it.

import { resample } from "../formats/resample.ts";
import type { Heightfield } from "../formats/types.ts";
import type { GridGeometry, Lattice } from "./geometry.ts";
import { proportions, type Sizing } from "./proportions.ts";

function atResolution(field: Heightfield, resolution: number): Heightfield {
  const longer = Math.max(field.width, field.height);
  if (resolution === 0 || resolution === longer) return field;
  const side = (samples: number) => Math.max(2, Math.round((samples * resolution) / longer));
  return resample(field, side(field.width), side(field.height));
}

/** Heights with holes need `fill`. */
export function gridGeometry(
  source: Heightfield,
  options: Sizing & { resolution: number },
  fill = (field: Heightfield) => field.heights,
): GridGeometry {
  // A picture's heights are pixel / white; measurements run from their lowest to their highest.
  const heightBase = source.white ? 0 : source.min;
  const heightSpan = source.white ?? (source.max - source.min || 1);
  const toUnit = (value: number) => Math.min(1, Math.max(0, (value - heightBase) / heightSpan));
  const field = atResolution(source, options.resolution);
  const { width: columns, height: rows } = field;
  const { cellX, rise, cellZ } = proportions(source, heightSpan, options);
  const [across, along] = [cellX * (source.width - 1), cellZ * (source.height - 1)];
  return {
    kind: "grid",
    lattice: { columns, rows, step: 1, heights: fill(field).map(toUnit) },
    colors: source.colors,
    min: [0, toUnit(field.min), 0],
    max: [columns - 1, toUnit(field.max), rows - 1],
    scale: [across / (columns - 1), rise * heightSpan, along / (rows - 1)],
    offset: [-across / 2, 0, -along / 2],
    heightBase,
    heightSpan,
  };
}

/**
 * Positions inside a border that repeats the edge. Read at five offsets, this one buffer gives each vertex its four
 * neighbours, and gives a neighbour that is off the grid the vertex's own position.
 */
export function paddedPositions({ columns, rows, heights }: Lattice): Float32Array {
  const positions = new Float32Array((columns + 2) * (rows + 2) * 3);
  let at = 0;
  for (let paddedRow = -1; paddedRow <= rows; paddedRow++) {
    const row = Math.min(rows - 1, Math.max(0, paddedRow));
    for (let paddedColumn = -1; paddedColumn <= columns; paddedColumn++) {
      const column = Math.min(columns - 1, Math.max(0, paddedColumn));
      positions[at++] = column;
      positions[at++] = heights[row * columns + column];
      positions[at++] = row;
    }
  }
  return positions;
}

/** Renumbers a lattice's indices, in place, for rows that are two vertices longer. */
export function padIndices(indices: Uint32Array, columns: number): Uint32Array {
  for (let i = 0; i < indices.length; i++) indices[i] += 2 * Math.floor(indices[i] / columns);
  return indices;
}
