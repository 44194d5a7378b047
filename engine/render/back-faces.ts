// Decides when a two-sided surface can show no back face, so that culling them leaves the picture as it is.

import { vec3, vec4 } from "gl-matrix";
import { displacedHeight } from "../components/material.ts";
import type { Lattice } from "../geometry/geometry.ts";
import { invertModelMatrix, type Batch } from "../scene/batch.ts";
import type { View } from "../scene/camera.ts";
import { frustumTest, OUTSIDE } from "../scene/culling.ts";
import { drawnBox } from "../scene/geometry.ts";
import { MATRIX_FLOATS } from "../scene/transform.ts";

/** The drawn height at a fractional column and row. Smoothing is as in shaders/grid.glsl. */
function heightSampler({ columns, rows, heights }: Lattice, { geometry, material }: Batch) {
  const clamp = (at: number, count: number) => Math.max(0, Math.min(count - 1, at));
  const raw = (x: number, z: number) => heights[clamp(z, rows) * columns + clamp(x, columns)];
  const smoothed = (x: number, z: number) =>
    displacedHeight(material, (raw(x, z) + raw(x - 1, z) + raw(x + 1, z) + raw(x, z - 1) + raw(x, z + 1)) / 5);
  const vertex = geometry.kind === "grid" && material.smooth ? smoothed : raw;
  return (x: number, z: number) => {
    const [column, row] = [Math.floor(x), Math.floor(z)];
    const along = (at: number) => vertex(column, at) * (column + 1 - x) + vertex(column + 1, at) * (x - column);
    return along(row) * (row + 1 - z) + along(row + 1) * (z - row);
  };
}

/** A heightfield's underside shows from beneath it, or along a ray that passes under its border and comes out on top. */
function showsUnderside(lattice: Lattice, batch: Batch, { perspective, eye, back, planes }: View): boolean {
  const { step, columns, rows } = lattice;
  const { model } = batch.instance(0);
  const { min, max } = drawnBox(batch.geometry, batch.material);
  const heightAt = heightSampler(lattice, batch);
  const inside = (x: number, z: number) => x >= 0 && z >= 0 && x <= columns - 1 && z <= rows - 1;
  // Homogeneous, so that an orthographic eye is a direction.
  const w = Number(perspective);
  const local = vec4.transformMat4([], [...(w ? eye : back), w], invertModelMatrix(model));
  const [eyeX, eyeY, eyeZ] = [local[0] / step, local[1], local[2] / step];
  if (w && inside(eyeX, eyeZ)) return eyeY < heightAt(eyeX, eyeZ) + 0.05 * (max[1] - min[1]);

  function underBorder(x: number, z: number): boolean {
    const y = heightAt(x, z);
    const [dx, dy, dz] = [w * x - eyeX, w * y - eyeY, w * z - eyeZ];
    const cells = Math.max(Math.abs(dx), Math.abs(dz));
    let emerges = dy >= 0;
    for (let t = 1 / cells; !emerges && y + t * dy > min[1] && inside(x + t * dx, z + t * dz); t += 1 / cells)
      emerges = y + t * dy > heightAt(x + t * dx, z + t * dz);
    if (!emerges) return false;
    const [top, bottom] = [y, min[1]].map((height) => vec3.transformMat4([], [x * step, height, z * step], model));
    const box = new Float64Array(6).map(
      (_, i) => (i < 3 ? top[i] + bottom[i] : Math.abs(top[i - 3] - bottom[i - 3])) / 2,
    );
    return frustumTest(planes, box) !== OUTSIDE;
  }
  // Rays enter by the borders that face the eye, and are followed from those alone.
  for (let x = 0; x < columns; x++) if (underBorder(x, eyeZ < 0 ? 0 : rows - 1)) return true;
  for (let z = 0; z < rows; z++) if (underBorder(eyeX < 0 ? 0 : columns - 1, z)) return true;
  return false;
}

function mayEnclose(
  { entities, box, radius, worldMatrices: { matrices: m, maxScales } }: Batch,
  eye: View["eye"],
): boolean {
  if (eye.some((at, axis) => Math.abs(at - box[axis]) > 1.05 * box[3 + axis])) return false;
  return entities.some((entity) => {
    const at = entity * MATRIX_FLOATS;
    const squared = (m[at + 3] - eye[0]) ** 2 + (m[at + 7] - eye[1]) ** 2 + (m[at + 11] - eye[2]) ** 2;
    return squared < (1.05 * radius * maxScales[entity]) ** 2;
  });
}

/** Terrain and the built-in solids are one-sided wherever the eye is. */
export function canCullBackFaces(batch: Batch, view: View): boolean {
  const { geometry, material, entities } = batch;
  if (batch.mirrored || batch.alpha === "mask") return false;
  if (geometry.kind === "terrain" || (geometry.kind === "mesh" && geometry.closed)) return true;
  if (batch.blended || material.shader || material.draw !== "triangles") return false;
  if (geometry.lattice) return entities.length === 1 && !showsUnderside(geometry.lattice, batch, view);
  return geometry.kind === "mesh" && !(view.perspective && mayEnclose(batch, view.eye)) && !!geometry.isSolid?.();
}
