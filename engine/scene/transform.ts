// Turns changed Transforms into world matrices, parents before children. Unchanged entities cost nothing.

import type { mat4 } from "gl-matrix";
import { Transform } from "../components/transform.ts";
import { trackChanges, type ChangeList } from "../core/changes.ts";
import type { Vec3 } from "../core/fields.ts";
import { ENTITY_SLOTS, type Entity } from "../core/store.ts";
import { NO_ENTITY, perWorld, type World } from "../core/world.ts";
import { sine } from "./sines.ts";

/** An affine matrix is three rows of four, which is also how the vertex shader takes it. */
export const MATRIX_FLOATS = 12;
/** Matrices are uploaded in pages of 2 ** PAGE_BITS. */
export const PAGE_BITS = 8;

const PAGES = (ENTITY_SLOTS >> PAGE_BITS) + 1;

/** Every entity's world matrix. */
export interface WorldMatrices {
  matrices: Float32Array;
  /** Each matrix's largest scale factor, negated if the matrix mirrors. */
  maxScales: Float32Array;
  /** For each entity, the batch whose bounds must be updated when it moves. */
  watchers: ({ moved: boolean } | undefined)[];
  /** For an attached entity, the matrix that comes between its Transform and its parent. */
  sockets: Map<Entity, Float32Array>;
  /** Rises with each update that moves something. */
  revision: number;
  /** The revision at which each page of matrices last changed. */
  pageRevisions: Float64Array;
}

export const worldMatrices = perWorld((): WorldMatrices => {
  const matrices = new Float32Array((PAGES << PAGE_BITS) * MATRIX_FLOATS);
  // NO_ENTITY has the identity matrix.
  matrices.set([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0]);
  const maxScales = new Float32Array(ENTITY_SLOTS);
  return { matrices, maxScales, watchers: [], sockets: new Map(), revision: 0, pageRevisions: new Float64Array(PAGES) };
});

const changedTransforms = trackChanges(Transform);

/** Writes each changed entity's matrix as if it had no parent. */
function compose(world: World, entities: ArrayLike<Entity>, count: number, cache: WorldMatrices): void {
  const { position, rotation, scale } = world.arrays(Transform);
  const { matrices: out, maxScales, watchers, revision, pageRevisions } = cache;
  for (let i = 0; i < count; i++) {
    const entity = entities[i];
    const from = entity * 3;
    const at = entity * MATRIX_FLOATS;
    // prettier-ignore
    const pitch = rotation[from], yaw = rotation[from + 1], roll = rotation[from + 2],
      sx = sine(pitch, 0), sy = sine(yaw, 0), sz = sine(roll, 0),
      cx = sine(pitch, 1), cy = sine(yaw, 1), cz = sine(roll, 1),
      scaleX = scale[from], scaleY = scale[from + 1], scaleZ = scale[from + 2];
    out[at] = (cy * cz + sy * sx * sz) * scaleX;
    out[at + 1] = (sy * sx * cz - cy * sz) * scaleY;
    out[at + 2] = sy * cx * scaleZ;
    out[at + 3] = position[from];
    out[at + 4] = cx * sz * scaleX;
    out[at + 5] = cx * cz * scaleY;
    out[at + 6] = -sx * scaleZ;
    out[at + 7] = position[from + 1];
    out[at + 8] = (cy * sx * sz - sy * cz) * scaleX;
    out[at + 9] = (sy * sz + cy * sx * cz) * scaleY;
    out[at + 10] = cy * cx * scaleZ;
    out[at + 11] = position[from + 2];
    const uniform = scaleX === scaleY && scaleY === scaleZ;
    maxScales[entity] = uniform
      ? scaleX
      : Math.max(Math.abs(scaleX), Math.abs(scaleY), Math.abs(scaleZ)) * (scaleX * scaleY * scaleZ < 0 ? -1 : 1);
    pageRevisions[entity >> PAGE_BITS] = revision;
    const watcher = watchers[entity];
    if (watcher !== undefined) watcher.moved = true;
  }
}

/** Multiplies the matrix at `m[child]` by the one at `by[parent]`. */
function premultiply(m: Float32Array, child: number, by: Float32Array, parent: number): void {
  for (let column = 0; column < 4; column++) {
    // prettier-ignore
    const x = m[child + column], y = m[child + 4 + column], z = m[child + 8 + column], w = column === 3 ? 1 : 0;
    for (let row = 0; row < MATRIX_FLOATS; row += 4) {
      m[child + row + column] =
        by[parent + row] * x + by[parent + row + 1] * y + by[parent + row + 2] * z + by[parent + row + 3] * w;
    }
  }
}

function applyParent({ matrices, sockets }: WorldMatrices, entity: Entity, parent: Entity): void {
  const socket = sockets.size > 0 && sockets.get(entity);
  if (socket) premultiply(matrices, entity * MATRIX_FLOATS, socket, 0);
  premultiply(matrices, entity * MATRIX_FLOATS, matrices, parent * MATRIX_FLOATS);
}

const chain = new Uint32Array(ENTITY_SLOTS);

/** Applies parents from the top down. An entity is unmarked once it is done. */
function inherit(parents: Uint32Array, { entities, count, marked }: ChangeList, cache: WorldMatrices): void {
  for (let i = 0; i < count; i++) {
    let depth = 0;
    for (let at = entities[i]; parents[at] !== NO_ENTITY && marked[at]; at = parents[at]) chain[depth++] = at;
    while (depth > 0) {
      const entity = chain[--depth];
      applyParent(cache, entity, parents[entity]);
      cache.maxScales[entity] *= cache.maxScales[parents[entity]];
      marked[entity] = 0;
    }
  }
}

export function transformSystem(world: World): void {
  const changed = changedTransforms(world);
  if (changed.count === 0) return;
  const { parents, children } = world;
  const cache = worldMatrices(world);
  cache.revision++;
  // The list grows as it is read, until it holds every descendant.
  for (let i = 0; children.size > 0 && i < changed.count; i++) {
    const below = children.get(changed.entities[i]);
    if (below) for (const child of below) changed.add(child);
  }
  compose(world, changed.entities, changed.count, cache);
  if (children.size > 0) inherit(parents, changed, cache);
  changed.clear();
}

export function matrixOf({ matrices: m }: WorldMatrices, entity: Entity): mat4 {
  const at = entity * MATRIX_FLOATS;
  // prettier-ignore
  return [
    m[at], m[at + 4], m[at + 8], 0,
    m[at + 1], m[at + 5], m[at + 9], 0,
    m[at + 2], m[at + 6], m[at + 10], 0,
    m[at + 3], m[at + 7], m[at + 11], 1,
  ];
}

/** As it was when the running system began. */
export const worldMatrix = (world: World, entity: Entity): mat4 => matrixOf(worldMatrices(world), entity);

/** Like `worldMatrix`, but includes what the running system has just written to the entity or its ancestors. */
export function currentWorldMatrix(world: World, entity: Entity): mat4 {
  const { marked, count } = changedTransforms(world);
  const cache = worldMatrices(world);
  const path: Entity[] = [];
  for (let at = entity; count > 0 && at !== NO_ENTITY; at = world.parents[at]) path.push(at);
  path.length = path.findLastIndex((each) => marked[each]) + 1;
  compose(world, path, path.length, cache);
  for (const each of path.reverse()) applyParent(cache, each, world.parents[each]);
  return matrixOf(cache, entity);
}

export function worldPosition(world: World, entity: Entity): Vec3 {
  const { matrices } = worldMatrices(world);
  const at = entity * MATRIX_FLOATS;
  return [matrices[at + 3], matrices[at + 7], matrices[at + 11]];
}
