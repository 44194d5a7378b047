// Which batches cast shadows, and the measurements of them that cascades are sized by.

import { vec3 } from "gl-matrix";
import type { Vec3 } from "../../core/fields.ts";
import type { Batch } from "../../scene/batch.ts";
import type { View } from "../../scene/camera.ts";
import { MATRIX_FLOATS } from "../../scene/transform.ts";

/** A box has this many. */
const FLOOR_INDICES = 36;

/** The radius of a sphere around the batch's largest instance. It does not change as they turn. */
export const instanceRadius = ({ entities, geometry, halfSize, radius, maxScale }: Batch): number =>
  (entities.length === 1 && !(geometry.kind === "mesh" && geometry.sprite) ? vec3.length(halfSize) : radius) * maxScale;

const lowestCentre = (batch: Batch) =>
  batch.box[1] - (batch.entities.length === 1 ? 0 : batch.box[4] - instanceRadius(batch));

/** A level slab with nothing beneath it shadows nothing, but would fill every map and widen the fitted one. */
function isFloor(batch: Batch, batches: readonly Batch[]): boolean {
  const { geometry, box, entities } = batch;
  const slab = entities.length === 1 && geometry.kind === "mesh" && geometry.mesh.indices.length <= FLOOR_INDICES;
  if (!slab || box[4] > 0.1 * Math.min(box[3], box[5])) return false;
  return batches.every(
    (other) => other === batch || (other.geometry.kind !== "terrain" && lowestCentre(other) >= box[1] + box[4]),
  );
}

/** A terrain casts through its horizon map instead. */
export function shadowCasters(batches: readonly Batch[], toSun: Vec3): Batch[] {
  return batches.filter((batch) => {
    const { geometry, material, blended } = batch;
    if (!material.castShadow || blended || geometry.kind === "terrain" || material.draw !== "triangles") return false;
    return instanceRadius(batch) > 0 && !(toSun[1] > 0 && isFloor(batch, batches));
  });
}

/** The least and greatest dot product of `axis` with a point of the batch. */
export function extentAlong(batch: Batch, [x, y, z]: Vec3): [number, number] {
  const { box, entities } = batch;
  const centre = box[0] * x + box[1] * y + box[2] * z;
  const half =
    entities.length === 1 ? instanceRadius(batch) : Math.abs(box[3] * x) + Math.abs(box[4] * y) + Math.abs(box[5] * z);
  return [centre - half, centre + half];
}

export function totalExtentAlong(casters: readonly Batch[], axis: Vec3): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (const batch of casters) {
    const extent = extentAlong(batch, axis);
    [low, high] = [Math.min(low, extent[0]), Math.max(high, extent[1])];
  }
  return [low, high];
}

/** From `eye` to the nearest caster's bounding sphere; negative inside one. */
export function nearestCaster(casters: readonly Batch[], [x, y, z]: Vec3): number {
  let nearest = Infinity;
  for (const batch of casters) {
    const { entities, box, worldMatrices } = batch;
    const m = worldMatrices.matrices;
    let squared = entities.length === 1 ? (box[0] - x) ** 2 + (box[1] - y) ** 2 + (box[2] - z) ** 2 : Infinity;
    for (let slot = 0; entities.length > 1 && slot < entities.length; slot++) {
      const at = entities[slot] * MATRIX_FLOATS;
      // prettier-ignore
      const dx = m[at + 3] - x, dy = m[at + 7] - y, dz = m[at + 11] - z;
      squared = Math.min(squared, dx * dx + dy * dy + dz * dz);
    }
    nearest = Math.min(nearest, Math.sqrt(squared) - instanceRadius(batch));
  }
  return nearest;
}

/** The least distance from `eye` to a caster, counting none as nearer than `radii` times its own radius. */
export function nearestDetail(casters: readonly Batch[], [x, y, z]: Vec3, radii: number): number {
  let squared = Infinity;
  for (const { entities, halfSize, worldMatrices } of casters) {
    const { matrices: m, maxScales } = worldMatrices;
    const size = radii * vec3.length(halfSize);
    for (const entity of entities) {
      const at = entity * MATRIX_FLOATS;
      // prettier-ignore
      const dx = m[at + 3] - x, dy = m[at + 7] - y, dz = m[at + 11] - z;
      squared = Math.min(squared, Math.max(dx * dx + dy * dy + dz * dz, (size * maxScales[entity]) ** 2));
    }
  }
  return Math.sqrt(squared);
}

/** Planes around the view frustum as it is swept toward the sun. A caster outside them shadows nothing in view. */
export function sweptFrustum({ planes }: View, toSun: Vec3, margin: number): number[] {
  // In order around the frustum.
  const sides = [0, 2, 1, 3].map((side) => Array.from(planes.subarray(4 * side, 4 * side + 4)));
  return sides.flatMap((side, i) => {
    const next = sides[(i + 1) % 4];
    const [facing, nextFacing] = [vec3.dot(side, toSun), vec3.dot(next, toSun)];
    const kept = facing >= 0 ? [side] : [];
    // Along a silhouette edge, the blend of its two planes that is parallel to the sunlight.
    if (facing * nextFacing < 0) kept.push(side.map((at, k) => at * Math.abs(nextFacing) + next[k] * Math.abs(facing)));
    return kept.flatMap((plane) => plane.map((at, k) => at / vec3.length(plane) + (k === 3 ? margin : 0)));
  });
}
