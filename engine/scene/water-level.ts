// The heights at which a terrain's water and walls lie, in the file's own values.

import type { MaterialValues } from "../components/material.ts";
import type { TerrainGeometry } from "../geometry/geometry.ts";

/** Undefined where there is no water. */
export function waterLevelOf(
  { seaLevel, min, max }: TerrainGeometry,
  { water, waterLevel }: MaterialValues,
): number | undefined {
  if (water === "level") return min[1] + waterLevel * (max[1] - min[1]);
  return water === "sea" ? (seaLevel ?? undefined) : undefined;
}

/** The basins that the material's water leaves dry. Water at a chosen level floods them all. */
export const dryBasinsOf = ({ dryBasins }: TerrainGeometry, { water }: MaterialValues) =>
  water === "sea" ? dryBasins : undefined;

export interface WaterAndBase {
  water: number | undefined;
  /** Open sea lies beyond some of the border. */
  coastal: boolean;
  /** Where the walls end: at the open sea, or else a little below the lowest ground. */
  base: number;
}

export function waterAndBaseOf(geometry: TerrainGeometry, material: MaterialValues): WaterAndBase {
  const { min, max, scale, walls } = geometry;
  const thickness = walls ? (0.006 * Math.max(max[0] * scale[0], max[2] * scale[2])) / scale[1] : 0;
  const water = waterLevelOf(geometry, material);
  const coastal = water !== undefined && water >= geometry.coastLevel;
  return { water, coastal, base: coastal ? water : min[1] - thickness };
}
