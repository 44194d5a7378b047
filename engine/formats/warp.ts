// Relates one raster's grid to another's, across coordinate systems. Exact projection is slow, so it is done at the
// corners of blocks that are small enough for linear interpolation.
import type { Crs, Point } from "../geo/crs.ts";
import { extentOf } from "../geo/footprint.ts";
import {
  type Georeference,
  gridToMap,
  gridToPlace,
  isPlaced,
  mapToGrid,
  placeToGrid,
  wrapX,
} from "../geo/georeference.ts";
import { formatExtent } from "../geo/place.ts";

export interface Grid {
  width: number;
  height: number;
  georeference: Georeference;
}

/** In grid coordinates. */
export type Bounds = [left: number, top: number, right: number, bottom: number];
type Mapping = (column: number, row: number) => Point;

/** `count` samples of the target from `index` on, which lie at (x, y) in the source and then step by (dx, dy). */
type Span = (index: number, count: number, x: number, y: number, dx: number, dy: number) => void;

/** The error allowed in the interpolation, in source samples. */
const TOLERANCE = 0.01;
/** A block this small with no point inside the projection's domain is skipped. */
const SMALL_BLOCK = 16;
/** Where in a block the interpolation is checked. */
const PROBES: Point[] = [
  [0.5, 0.5],
  [0.25, 0],
  [1, 0.25],
];
const EDGE_SAMPLES = 32;

/** An unknown system is taken to be the other one. */
export const isSameSystem = (a: Crs | null, b: Crs | null): boolean => !a || !b || a.definition === b.definition;

export function gridMapping(from: Grid, to: Grid): Mapping {
  const [{ crs, transform }, other] = [from.georeference, to.georeference];
  if (isPlaced(from) && isPlaced(to) && !isSameSystem(crs, other.crs))
    return (column, row) => placeToGrid(to, gridToPlace(from, column, row));
  const [middle] = gridToMap(other.transform, to.width / 2, to.height / 2);
  return (column, row) => {
    const [x, y] = gridToMap(transform, column, row);
    return mapToGrid(other.transform, crs && other.crs ? wrapX(crs, x, middle) : x, y);
  };
}

/** The bounds, in the grid of `to`, of the samples of `from` and a margin of that many cells. */
export function boundsIn(to: Grid, from: Grid, margin = 0): Bounds {
  const map = gridMapping(from, to);
  const along = (side: number, share: number) => (side - 1 + 2 * margin) * share - margin;
  const outline = Array.from({ length: EDGE_SAMPLES + 1 }, (_, i) => i / EDGE_SAMPLES)
    .flatMap((share) =>
      [0, 1].flatMap((edge) => [
        [share, edge],
        [edge, share],
      ]),
    )
    .map(([x, y]) => map(along(from.width, x), along(from.height, y)))
    .filter(([x, y]) => Number.isFinite(x + y));
  const [xs, ys] = [0, 1].map((axis) => outline.map((point) => point[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

/** How many source samples one target cell spans, along the source's rows and columns, at the target's (x, y). */
export function sourceStep(target: Grid, source: Grid, [x, y]: Point): Point {
  const map = gridMapping(target, source);
  const [here, across, down] = [map(x, y), map(x + 1, y), map(x, y + 1)];
  return [0, 1].map((axis) => Math.hypot(across[axis] - here[axis], down[axis] - here[axis])) as Point;
}

/** Calls `span` for every target sample that is within one cell of the source, and perhaps some that are not. */
export function forEachSpan(target: Grid, source: Grid, span: Span): void {
  const map = gridMapping(target, source);

  /** The bounds are inclusive. */
  function visit(left: number, top: number, right: number, bottom: number): void {
    const [width, height] = [right - left, bottom - top];
    const [a, b, c, d] = [map(left, top), map(right, top), map(left, bottom), map(right, bottom)];
    const blend = (axis: number, s: number, t: number) =>
      (a[axis] + (b[axis] - a[axis]) * s) * (1 - t) + (c[axis] + (d[axis] - c[axis]) * s) * t;
    const isAccurate = ([s, t]: Point) => {
      const [x, y] = map(left + s * width, top + t * height);
      return Math.hypot(x - blend(0, s, t), y - blend(1, s, t)) < TOLERANCE;
    };
    if (!PROBES.every(isAccurate)) {
      if (Math.max(width, height) < SMALL_BLOCK && ![a, b, c, d].some(([x, y]) => Number.isFinite(x + y))) return;
      const [x, y] = [(left + right) >> 1, (top + bottom) >> 1];
      if (width > height) {
        visit(left, top, x, bottom);
        visit(x + 1, top, right, bottom);
      } else if (height > 0) {
        visit(left, top, right, y);
        visit(left, y + 1, right, bottom);
      }
      return;
    }
    const misses = (axis: number, side: number) =>
      [a, b, c, d].every((corner) => corner[axis] <= -1) || [a, b, c, d].every((corner) => corner[axis] >= side);
    if (misses(0, source.width) || misses(1, source.height)) return;
    for (let row = top; row <= bottom; row++) {
      const t = (row - top) / (height || 1);
      const [x, y] = [blend(0, 0, t), blend(1, 0, t)];
      const [dx, dy] = [(blend(0, 1, t) - x) / (width || 1), (blend(1, 1, t) - y) / (width || 1)];
      span(row * target.width + left, width + 1, x, y, dx, dy);
    }
  }

  const [left, top, right, bottom] = overlap(target, source, 1);
  if (left <= right && top <= bottom) visit(Math.floor(left), Math.floor(top), Math.ceil(right), Math.ceil(bottom));
}

/** The part of the target's samples that the source, with a margin of that many cells, may cover. It may be empty. */
export function overlap(target: Grid, source: Grid, margin: number): Bounds {
  const whole: Bounds = [0, 0, target.width - 1, target.height - 1];
  const [left, top, right, bottom] = boundsIn(source, target);
  if (right < -margin || bottom < -margin || left > source.width - 1 + margin || top > source.height - 1 + margin)
    return [0, 0, -1, -1];
  // The outline of a much larger source, such as a world map, may lie outside the target's projection.
  if (Math.max((right - left) / source.width, (bottom - top) / source.height) < 0.25) return whole;
  return boundsIn(target, source, margin).map((edge, i) => (i < 2 ? Math.max : Math.min)(edge, whole[i])) as Bounds;
}

/** Where a raster lies, for a message. */
export function describeExtent(grid: Grid): string {
  if (isPlaced(grid)) return formatExtent(extentOf(grid));
  const corner = (column: number, row: number) =>
    gridToMap(grid.georeference.transform, column - 0.5, row - 0.5).map((value) => +value.toPrecision(8));
  return `(${corner(0, grid.height).join(", ")}) to (${corner(grid.width, 0).join(", ")}) in an unknown system`;
}
