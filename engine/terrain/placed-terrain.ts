// One instance of a terrain, with its world transform and water level.

import { mat4 } from "gl-matrix";
import type { MaterialValues } from "../components/material.ts";
import { toVec3, type Vec3 } from "../core/fields.ts";
import type { TerrainGeometry } from "../geometry/geometry.ts";
import { waterAndBaseOf, type WaterAndBase } from "../scene/water-level.ts";
import { invertModelMatrix, type Batch, type Instance } from "../scene/batch.ts";

export interface PlacedTerrain extends WaterAndBase {
  geometry: TerrainGeometry;
  material: MaterialValues;
  tint: number[];
  /** From (column, height, row) to the world, and back. */
  toWorld: mat4;
  toLattice: mat4;
  /** World units for each column, unit of height and row. */
  scale: Vec3;
  /** Its longer side, in the world. */
  size: number;
}

export function placedTerrain(geometry: TerrainGeometry, material: MaterialValues, instance: Instance): PlacedTerrain {
  const { model: toWorld, tint } = instance;
  const toLattice = invertModelMatrix(toWorld);
  const scale = toVec3(mat4.getScaling([], toWorld));
  const size = Math.max(scale[0] * geometry.max[0], scale[2] * geometry.max[2]);
  return { geometry, material, tint, toWorld, toLattice, scale, size, ...waterAndBaseOf(geometry, material) };
}

export function largestTerrain(batches: readonly Batch[]): PlacedTerrain | undefined {
  const terrains = batches.flatMap((batch) =>
    batch.geometry.kind === "terrain" ? [placedTerrain(batch.geometry, batch.material, batch.instance(0))] : [],
  );
  return terrains.sort((a, b) => b.size - a.size)[0];
}
