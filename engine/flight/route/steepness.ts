// A terrain is exaggerated by its slopes as a whole. A route may be in its steepest corner, which would become spikes.

import { vec3 } from "gl-matrix";
import { percentile, series } from "../../core/series.ts";
import type { TerrainGeometry } from "../../geometry/geometry.ts";
import { pointAlong, type PlacedRoute } from "../../terrain/placed-route.ts";

/** In samples, east and south of a point of the route. */
const OFFSETS = [-12, -6, 0, 6, 12];

/** The ground round a route may be this many times steeper than the terrain as a whole. */
const ALLOWANCE = 1.35;

/** The factor on `Mesh.steepness`, at most 1, that keeps the ground round a route within that. */
export function steepnessFactor(route: PlacedRoute, { steepSlope, aspect }: TerrainGeometry): number {
  const { ground } = route;
  const step = ground.lattice.subdivision ?? 1;
  const slopeAt = (column: number, row: number) => {
    const riseBy = (dx: number, dz: number) =>
      ground.latticeHeight(column + dx, row + dz) - ground.latticeHeight(column, row);
    return Math.hypot(riseBy(step, 0), riseBy(0, step) / aspect) / step;
  };
  const slopes = series(41, (i) => pointAlong(route, i / 40).position).flatMap((position) => {
    const [column, , row] = Array.from(vec3.transformMat4([], position, ground.toLattice), Math.round);
    return OFFSETS.flatMap((dx) => OFFSETS.map((dz) => slopeAt(column + dx * step, row + dz * step)));
  });
  const local = percentile(slopes, 0.85);
  return Math.min(1, Math.ceil((20 * ALLOWANCE * steepSlope) / local) / 20);
}
