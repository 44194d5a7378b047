// A terrain as it stands in the world, and the one that the rest of the scene is staged on.

import { mat4 } from "gl-matrix";
import type { MaterialValues } from "../components/material.ts";
import type { Vec3 } from "../core/fields.ts";
import type { TerrainGeometry } from "../geometry/geometry.ts";
import { INSTANCE_FLOATS, type Batch } from "./batch.ts";

export interface Stage {
  geometry: TerrainGeometry;
  material: MaterialValues;
  /** As the vertex shader takes it: matrix rows, then colour. */
  instance: Float32Array;
  /** From (column, height, row) to the world, and back. */
  toWorld: mat4;
  toLattice: mat4;
  /** World units for each column, unit of height and row. */
  scale: Vec3;
  /** Its longer side, in the world. */
  size: number;
}

export function placedTerrain(
  geometry: TerrainGeometry,
  material: MaterialValues,
  instances: Float32Array,
  slot: number,
): Stage {
  const instance = instances.slice(slot * INSTANCE_FLOATS, (slot + 1) * INSTANCE_FLOATS);
  // A terrain scaled flat has no inverse; a sliver of height gives it one.
  if (instance[1] === 0 && instance[5] === 0 && instance[9] === 0) instance[5] = 1e-9;
  const toWorld = mat4.transpose([], [...instance.subarray(0, 12), 0, 0, 0, 1]);
  const length = (axis: number) => Math.hypot(instance[axis], instance[4 + axis], instance[8 + axis]);
  const scale: Vec3 = [length(0), length(1), length(2)];
  const size = Math.max(scale[0] * geometry.max[0], scale[2] * geometry.max[2]);
  return { geometry, material, instance, toWorld, toLattice: mat4.invert([], toWorld) ?? mat4.create(), scale, size };
}

export function stageOf(batches: readonly Batch[]): Stage | undefined {
  const terrains = batches.flatMap(({ geometry, material, instances }) =>
    geometry.kind === "terrain" ? [placedTerrain(geometry, material, instances, 0)] : [],
  );
  return terrains.sort((a, b) => b.size - a.size)[0];
}
