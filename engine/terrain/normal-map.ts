// A terrain's normals at full resolution, two bytes each.

import type { Lattice } from "../geometry/geometry.ts";

/**
 * The x and z of each unit normal, as 128 + 127 n, for the terrain stretched until `steepSlope` is 1. That fits the
 * 8-bit range to the data's slopes, and the shader undoes it along with any exaggeration.
 */
export function normalMap(lattice: Lattice, aspect: number, steepSlope: number, firstRow = 0, count = lattice.rows) {
  const { columns, rows, heights } = lattice;
  const map = new Uint8Array(columns * count * 2);
  for (let row = firstRow, to = 0; row < firstRow + count; row++) {
    const here = row * columns;
    const north = Math.max(0, row - 1) * columns;
    const south = Math.min(rows - 1, row + 1) * columns;
    const perRow = columns / (south - north) / aspect / steepSlope;
    const perColumn = 0.5 / steepSlope;
    for (let column = 0; column < columns; column++) {
      const west = column > 0 ? column - 1 : 0;
      const east = column < columns - 1 ? column + 1 : column;
      const x = (heights[here + west] - heights[here + east]) * (east - west === 2 ? perColumn : 2 * perColumn);
      const z = (heights[north + column] - heights[south + column]) * perRow;
      const unit = 127 / Math.sqrt(1 + x * x + z * z);
      map[to++] = (128.5 + x * unit) | 0;
      map[to++] = (128.5 + z * unit) | 0;
    }
  }
  return map;
}
