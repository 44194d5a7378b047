// The colours of sunlight and of the sky, by the sun's elevation. All are linear.

import { toVec3, type Vec3 } from "../../core/fields.ts";
import { blendCurve } from "../../core/track.ts";

export interface Daylight {
  sun: Vec3;
  zenith: Vec3;
  /** The horizon opposite the sun, and under the sun. */
  horizon: Vec3;
  sunward: Vec3;
  /** The sky's irradiance on level ground. */
  skylight: Vec3;
}

// Elevation in degrees, then the five colours in the order above.
// prettier-ignore
const BY_ELEVATION = [
  [-12, 0.00, 0.00, 0.00,  0.004, 0.008, 0.025,  0.015, 0.022, 0.05,  0.04, 0.035, 0.06,  0.03, 0.04, 0.09],
  [ -3, 0.00, 0.00, 0.00,  0.020, 0.040, 0.130,  0.130, 0.120, 0.22,  0.75, 0.260, 0.12,  0.12, 0.14, 0.27],
  [  1, 2.80, 0.85, 0.26,  0.040, 0.085, 0.240,  0.360, 0.290, 0.38,  1.50, 0.560, 0.20,  0.18, 0.21, 0.37],
  [  7, 4.60, 2.45, 1.00,  0.055, 0.130, 0.350,  0.520, 0.470, 0.53,  1.60, 0.900, 0.42,  0.20, 0.27, 0.45],
  [ 18, 2.80, 2.25, 1.60,  0.050, 0.160, 0.500,  0.480, 0.610, 0.80,  1.15, 1.020, 0.88,  0.21, 0.31, 0.52],
  [ 40, 2.05, 1.90, 1.65,  0.045, 0.170, 0.560,  0.500, 0.660, 0.88,  0.85, 0.900, 0.98,  0.23, 0.33, 0.54],
  [ 90, 1.60, 1.55, 1.45,  0.050, 0.190, 0.600,  0.540, 0.700, 0.92,  0.62, 0.750, 0.94,  0.24, 0.34, 0.55],
];

const [elevations, colors] = [BY_ELEVATION.map((row) => row[0]), BY_ELEVATION.map((row) => row.slice(1))];
const colorsAt = blendCurve(elevations, colors, 0, "linear");

export function daylightAt(elevation: number): Daylight {
  const [sun, zenith, horizon, sunward, skylight] = [0, 3, 6, 9, 12].map((at) => toVec3(colorsAt(elevation).slice(at)));
  return { sun, zenith, horizon, sunward, skylight };
}
