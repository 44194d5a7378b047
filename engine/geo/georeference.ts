// Where a raster lies. Grid coordinates are (column, row), and whole numbers are the centres of samples or pixels.

import { type Crs, type Point, projectionOf } from "./crs.ts";
import { wrapLongitude } from "./longitude.ts";
import type { Place } from "./place.ts";

/** x = a * column + c * row + e, and y = b * column + d * row + f: the layout of gl-matrix's mat2d. */
export type Affine = [a: number, b: number, c: number, d: number, e: number, f: number];

export interface Georeference {
  /** Null when the file gives coordinates but no known system. They still relate it to other such files. */
  crs: Crs | null;
  /** From grid to map coordinates. */
  transform: Affine;
}

/** A heightfield or a picture. */
export interface GeoRaster {
  width: number;
  height: number;
  georeference?: Georeference;
}

export type PlacedRaster = GeoRaster & { georeference: { crs: Crs } };

export const isPlaced = <Raster extends GeoRaster>(raster: Raster): raster is Raster & PlacedRaster =>
  !!raster.georeference?.crs;

export const gridToMap = ([a, b, c, d, e, f]: Affine, column: number, row: number): Point => [
  a * column + c * row + e,
  b * column + d * row + f,
];

export function mapToGrid([a, b, c, d, e, f]: Affine, x: number, y: number): Point {
  const determinant = a * d - b * c;
  return [(d * (x - e) - c * (y - f)) / determinant, (a * (y - f) - b * (x - e)) / determinant];
}

export function gridToPlace({ georeference: { crs, transform } }: PlacedRaster, column: number, row: number): Place {
  const { lat, lon } = projectionOf(crs).inverse(gridToMap(transform, column, row));
  return { lat, lon: wrapLongitude(lon) };
}

/** Web Mercator's x for one degree of longitude. */
const MERCATOR_DEGREE = (6378137 * Math.PI) / 180;

/** The x of the same meridian that is nearest to `around`, in systems where a file may run past longitude 180. */
export function wrapX({ geographic, name }: Crs, x: number, around: number): number {
  if (geographic) return wrapLongitude(x, around);
  const isFar = name === "EPSG:3857" && Math.abs(x - around) > 180 * MERCATOR_DEGREE;
  return isFar ? wrapLongitude(x / MERCATOR_DEGREE, around / MERCATOR_DEGREE) * MERCATOR_DEGREE : x;
}

/** The result may lie outside the raster. */
export function placeToGrid({ width, height, georeference: { crs, transform } }: PlacedRaster, place: Place): Point {
  const [x, y] = projectionOf(crs).forward(place);
  const [middle] = gridToMap(transform, (width - 1) / 2, (height - 1) / 2);
  return mapToGrid(transform, wrapX(crs, x, middle), y);
}

/** For a grid whose (0, 0) is at `origin` in the old one, and whose cells are `step` old ones across and down. */
export function regrid({ crs, transform }: Georeference, origin: Point, [across, down]: Point): Georeference {
  const [a, b, c, d] = transform;
  return { crs, transform: [a * across, b * across, c * down, d * down, ...gridToMap(transform, ...origin)] };
}
