// Measures a placed raster on the ground, and relates its grid to the terrain's local frame.

import type { Point } from "./crs.ts";
import { type GeoRaster, gridToPlace, type PlacedRaster, placeToGrid } from "./georeference.ts";
import { distance, type Extent, type Place, wrapLongitude } from "./place.ts";

/** Samples along each edge, which is curved in latitude and longitude. */
const EDGE_SAMPLES = 32;

const middleOf = ({ width, height }: GeoRaster): Point => [(width - 1) / 2, (height - 1) / 2];

export const centreOf = (raster: PlacedRaster): Place => gridToPlace(raster, ...middleOf(raster));

/** Metres on the ground between columns and between rows, at the centre. */
export function groundCellSize(raster: PlacedRaster): Point {
  const [x, y] = middleOf(raster);
  const { planet } = raster.georeference.crs;
  const span = (dx: number, dy: number) =>
    distance(gridToPlace(raster, x - dx, y - dy), gridToPlace(raster, x + dx, y + dy), planet);
  return [span(0.5, 0), span(0, 0.5)];
}

/** Degrees clockwise from the top of the grid to true north, at the centre. */
export function northAngle(raster: PlacedRaster): number {
  const { lat, lon } = centreOf(raster);
  const [from, to] = [-1e-4, 1e-4].map((step) =>
    placeToGrid(raster, { lat: Math.max(-90, Math.min(90, lat + step)), lon }),
  );
  const [across, down] = groundCellSize(raster);
  return (Math.atan2((to[0] - from[0]) * across, (from[1] - to[1]) * down) * 180) / Math.PI;
}

/** The bounds of the outer edges of its cells. */
export function extentOf(raster: PlacedRaster): Extent {
  const { width, height } = raster;
  const centre = centreOf(raster);
  const places = [centre];
  for (let i = 0; i <= EDGE_SAMPLES; i++) {
    const [x, y] = [width, height].map((side) => (side * i) / EDGE_SAMPLES - 0.5);
    places.push(gridToPlace(raster, x, -0.5), gridToPlace(raster, x, height - 0.5));
    places.push(gridToPlace(raster, -0.5, y), gridToPlace(raster, width - 0.5, y));
  }
  const poles = [-90, 90].filter((lat) => {
    const [x, y] = placeToGrid(raster, { lat, lon: centre.lon });
    return !raster.georeference.crs.geographic && x > -0.5 && x < width - 0.5 && y > -0.5 && y < height - 0.5;
  });
  const lats = [...places.map(({ lat }) => lat), ...poles].filter(Number.isFinite);
  const lons = places.map(({ lon }) => wrapLongitude(lon, centre.lon)).filter(Number.isFinite);
  const [west, east] = [Math.min(...lons), Math.max(...lons)];
  const encircles = poles.length > 0 || east - west > 360 - 360 / EDGE_SAMPLES - 1;
  return {
    west: encircles ? -180 : wrapLongitude(west),
    south: Math.max(-90, Math.min(...lats)),
    east: encircles ? 180 : wrapLongitude(east),
    north: Math.min(90, Math.max(...lats)),
  };
}
