// Turns changed Transforms into world matrices, parents before children. Unchanged entities cost nothing.

import { mat4 } from "gl-matrix";
import { Transform } from "../components/transform.ts";
import type { Vec3 } from "../core/fields.ts";
import { ChangeList, ENTITY_SLOTS, type Entity } from "../core/store.ts";
import { NO_ENTITY, perWorld, type World } from "../core/world.ts";
import { sinesOf } from "./sines.ts";

/** An affine matrix is three rows of four, which is also how the vertex shader takes it. */
export const MATRIX_FLOATS = 12;

export const placements = perWorld(() => {
  const matrices = new Float32Array(ENTITY_SLOTS * MATRIX_FLOATS);
  // NO_ENTITY stands for the world itself.
  matrices.set([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0]);
  // `mirrors` is whether any scale has ever turned an entity inside out. Until one has, nobody need check.
  return { matrices, moved: new ChangeList(), mirrors: false };
});

const trig = new Float64Array(6);

function compose(
  out: Float32Array,
  entity: Entity,
  position: Float64Array,
  rotation: Float64Array,
  scale: Float64Array,
): void {
  const from = entity * 3;
  const at = entity * MATRIX_FLOATS;
  sinesOf(rotation, from, trig);
  // prettier-ignore
  const sx = trig[0], cx = trig[1], sy = trig[2], cy = trig[3], sz = trig[4], cz = trig[5];
  // prettier-ignore
  const wide = scale[from], tall = scale[from + 1], deep = scale[from + 2];
  out[at] = (cy * cz + sy * sx * sz) * wide;
  out[at + 1] = (sy * sx * cz - cy * sz) * tall;
  out[at + 2] = sy * cx * deep;
  out[at + 3] = position[from];
  out[at + 4] = cx * sz * wide;
  out[at + 5] = cx * cz * tall;
  out[at + 6] = -sx * deep;
  out[at + 7] = position[from + 1];
  out[at + 8] = (cy * sx * sz - sy * cz) * wide;
  out[at + 9] = (sy * sz + cy * sx * cz) * tall;
  out[at + 10] = cy * cx * deep;
  out[at + 11] = position[from + 2];
}

function applyParent(m: Float32Array, child: number, parent: number): void {
  for (let column = 0; column < 4; column++) {
    // prettier-ignore
    const x = m[child + column], y = m[child + 4 + column], z = m[child + 8 + column], w = column === 3 ? 1 : 0;
    for (let row = 0; row < MATRIX_FLOATS; row += 4) {
      m[child + row + column] =
        m[parent + row] * x + m[parent + row + 1] * y + m[parent + row + 2] * z + m[parent + row + 3] * w;
    }
  }
}

const chain = new Uint32Array(ENTITY_SLOTS);

export function transformSystem(world: World): void {
  const changed = world.changed(Transform);
  const { parents, children } = world;
  const { position, rotation, scale } = world.arrays(Transform);
  const placed = placements(world);
  const { matrices, moved } = placed;
  const { entities, marked } = changed;

  // The list grows as it is read, until it holds every descendant.
  for (let i = 0; children.size > 0 && i < changed.count; i++) {
    const below = children.get(entities[i]);
    if (below) for (const child of below) changed.add(child);
  }
  for (let i = 0; i < changed.count; i++) {
    let depth = 0;
    for (let entity = entities[i]; marked[entity]; entity = parents[entity]) chain[depth++] = entity;
    while (depth > 0) {
      const entity = chain[--depth];
      compose(matrices, entity, position, rotation, scale);
      if (parents[entity] !== NO_ENTITY) applyParent(matrices, entity * MATRIX_FLOATS, parents[entity] * MATRIX_FLOATS);
      if (scale[3 * entity] * scale[3 * entity + 1] * scale[3 * entity + 2] < 0) placed.mirrors = true;
      marked[entity] = 0;
      moved.add(entity);
    }
  }
  changed.count = 0;
}

/** The entity's place in the world, as of the last transform update. */
export function worldMatrix(world: World, entity: Entity): mat4 {
  const rows = placements(world).matrices.subarray(entity * MATRIX_FLOATS, (entity + 1) * MATRIX_FLOATS);
  const matrix: mat4 = [...rows, 0, 0, 0, 1];
  return mat4.transpose(matrix, matrix);
}

export function worldPosition(world: World, entity: Entity): Vec3 {
  const { matrices } = placements(world);
  const at = entity * MATRIX_FLOATS;
  return [matrices[at + 3], matrices[at + 7], matrices[at + 11]];
}
