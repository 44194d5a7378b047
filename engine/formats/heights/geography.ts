// Cell sizes in metres for grids that are laid out in degrees.
import type { StoredGrid } from "../stored-grid.ts";

export type CellSize = Pick<StoredGrid, "cellSize" | "cellSizeReason">;

export const EQUATOR_RADIUS = 6378137;
const ECCENTRICITY_SQUARED = 0.00669438;
const RADIANS = Math.PI / 180;

/** On the WGS 84 ellipsoid, at the latitude of the grid's middle. */
export function cellFromDegrees(dx: number, dy: number, latitude: number): CellSize {
  const squash = 1 - ECCENTRICITY_SQUARED * Math.sin(latitude * RADIANS) ** 2;
  const eastWest = (EQUATOR_RADIUS * Math.cos(latitude * RADIANS)) / Math.sqrt(squash);
  const northSouth = (EQUATOR_RADIUS * (1 - ECCENTRICITY_SQUARED)) / squash ** 1.5;
  return {
    cellSize: [dx * RADIANS * Math.abs(eastWest), dy * RADIANS * northSouth],
    cellSizeReason: `from ${+dx.toPrecision(6)} degrees at latitude ${+latitude.toFixed(2)}`,
  };
}

/** For files that give a corner and a step but no unit: small steps at a possible place on the globe are degrees. */
export function guessCellSize(west: number, south: number, dx: number, dy: number, rows: number): CellSize {
  const onGlobe = Math.abs(west) <= 360 && south >= -90 - dy && south + (rows - 1) * dy <= 90 + dy;
  const placed = Math.abs(west) > dx || Math.abs(south) > dy;
  if (onGlobe && dx < (placed ? 1 : 0.01)) return cellFromDegrees(dx, dy, south + (rows * dy) / 2);
  return { cellSize: [dx, dy], cellSizeReason: "taking the file's coordinates as metres" };
}
