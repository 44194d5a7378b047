// Latitude and longitude, and distances between places on an ellipsoid.

export { wrapLongitude } from "./longitude.ts";

/** In degrees. On Earth, the datum is WGS 84. */
export interface Place {
  lat: number;
  lon: number;
}

/** In degrees. `west` is greater than `east` when it crosses the antimeridian. */
export interface Extent {
  west: number;
  south: number;
  east: number;
  north: number;
}

/** Semi-major and semi-minor axes, in metres. */
export type Ellipsoid = [a: number, b: number];

export const WGS84_ELLIPSOID: Ellipsoid = [6378137, 6356752.314245];
const RADIANS = Math.PI / 180;

function geocentric({ lat, lon }: Place, [a, b]: Ellipsoid): number[] {
  const [cos, sin] = [Math.cos(lat * RADIANS), Math.sin(lat * RADIANS)];
  const scale = 1 / Math.hypot(a * cos, b * sin);
  const radius = a * a * cos * scale;
  return [radius * Math.cos(lon * RADIANS), radius * Math.sin(lon * RADIANS), b * b * sin * scale];
}

/** Metres along the surface: the chord, bent to the mean radius. Good to a part in a million up to 100 km. */
export function distance(from: Place, to: Place, ellipsoid = WGS84_ELLIPSOID): number {
  const [p, q] = [geocentric(from, ellipsoid), geocentric(to, ellipsoid)];
  const diameter = ellipsoid[0] + ellipsoid[1];
  return diameter * Math.asin(Math.min(1, Math.hypot(p[0] - q[0], p[1] - q[1], p[2] - q[2]) / diameter));
}

/** Such as "46.20000° N, 121.49000° W". Five decimals are about a metre. */
export const formatPlace = ({ lat, lon }: Place, decimals = 5): string =>
  `${Math.abs(lat).toFixed(decimals)}° ${lat < 0 ? "S" : "N"}, ${Math.abs(lon).toFixed(decimals)}° ${lon < 0 ? "W" : "E"}`;

/** From the south-west corner to the north-east. */
export const formatExtent = ({ west, south, east, north }: Extent, decimals = 3): string =>
  `${formatPlace({ lat: south, lon: west }, decimals)} to ${formatPlace({ lat: north, lon: east }, decimals)}`;
