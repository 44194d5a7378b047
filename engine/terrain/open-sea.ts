// Where open sea lies beyond a terrain: only off the parts of its border that are under water.

import type { TerrainGeometry } from "../geometry/geometry.ts";

/** Texels a side of the map, which is centred on the terrain and spans this many of its longer sides. */
export const [SEA_MAP_SIDE, SEA_MAP_SPAN] = [96, 2.4];

/** From 0 off a dry border to 127 off a wet one. Undefined if the border is wet all round. */
export function openSeaMap({ border, max, aspect }: TerrainGeometry, water: number): Int8Array | undefined {
  if (border.every(({ height }) => height <= water)) return undefined;
  const unit = (SEA_MAP_SPAN * Math.max(max[0], max[2] * aspect)) / SEA_MAP_SIDE;
  const points = border.map(({ column, row, height }) => ({
    x: (column - max[0] / 2) / unit + (SEA_MAP_SIDE - 1) / 2,
    y: ((row - max[2] / 2) * aspect) / unit + (SEA_MAP_SIDE - 1) / 2,
    wet: Number(height <= water),
  }));
  // Inverse distance weighting: the nearest border decides, and the change is gentler farther out.
  return new Int8Array(SEA_MAP_SIDE ** 2).map((_, at) => {
    const [column, row] = [at % SEA_MAP_SIDE, Math.floor(at / SEA_MAP_SIDE)];
    let [sum, total] = [0, 0];
    for (const { x, y, wet } of points) {
      const squared = (x - column) * (x - column) + (y - row) * (y - row) + 1;
      const weight = 1 / (squared * squared * squared);
      sum += weight * wet;
      total += weight;
    }
    return Math.round((127 * sum) / total);
  });
}
