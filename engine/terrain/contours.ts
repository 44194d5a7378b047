// The spacing of a terrain's contour lines, in the file's own values.

import type { MaterialValues } from "../components/material.ts";
import type { TerrainGeometry } from "../geometry/geometry.ts";

/** The material's own, or 1, 2 or 5 times a power of ten that gives about twenty lines. */
export function contourIntervalOf({ min, max }: TerrainGeometry, { contourInterval }: MaterialValues): number {
  const wanted = (max[1] - min[1] || 1) / 16;
  const power = 10 ** Math.floor(Math.log10(wanted));
  return contourInterval || power * ([5, 2].find((round) => power * round <= wanted) ?? 1);
}
