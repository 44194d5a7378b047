// A batch: the entities that one instanced draw can show, since they differ only in colour. Their matrices stay
// where the transform system wrote them, so moving them changes nothing here but the bounds.

import { mat4, vec3 } from "gl-matrix";
import type { MaterialValues } from "../components/material.ts";
import type { Entity } from "../core/store.ts";
import { NO_ENTITY } from "../core/world.ts";
import type { Geometry, MeshGeometry } from "../geometry/geometry.ts";
import type { AlphaMode } from "./alpha.ts";
import { drawnBox } from "./geometry.ts";
import type { PoseTable } from "./pose-table.ts";
import { MATRIX_FLOATS, matrixOf, type WorldMatrices } from "./transform.ts";

/** Colour and opacity, then the entity. */
export const INSTANCE_FLOATS = 5;

/** From a geometry's own units to the world. It overwrites the entity's matrix. */
export const applyGeometryTransform = (matrix: mat4, { offset, scale }: Geometry): mat4 =>
  mat4.scale(matrix, mat4.translate(matrix, matrix, offset), scale);

/** A terrain scaled flat has no inverse, so `model` is first given a tiny height. */
export function invertModelMatrix(model: mat4): mat4 {
  if (mat4.determinant(model) === 0) for (const diagonal of [0, 5, 10]) model[diagonal] += 1e-12;
  return mat4.invert([], model) ?? mat4.create();
}

export function gatherInstances(from: Float32Array, picked: ArrayLike<number>, to: Float32Array, at = 0): void {
  for (let i = 0; i < picked.length; i++, at += INSTANCE_FLOATS) {
    const source = picked[i] * INSTANCE_FLOATS;
    to[at] = from[source];
    to[at + 1] = from[source + 1];
    to[at + 2] = from[source + 2];
    to[at + 3] = from[source + 3];
    to[at + 4] = from[source + 4];
  }
}

export type Instance = { model: mat4; tint: number[] };

export class Batch {
  readonly geometry: Geometry;
  readonly material: MaterialValues;
  readonly blended: boolean;
  readonly alpha: AlphaMode;
  readonly worldMatrices: WorldMatrices;
  /** The box around one instance, in its entity's space. */
  readonly centre: vec3;
  readonly halfSize: vec3;
  /** The radius of a sphere around that box, centred on the entity's origin. */
  readonly radius: number;
  readonly entities: Entity[] = [];
  instances = new Float32Array(INSTANCE_FLOATS);
  /** Rises when `instances` changes. */
  revision = 0;
  /** Rises when an instance moves or deforms. */
  poseRevision = 0;
  /** Present once one of them has played a clip. */
  poses?: PoseTable;
  maxScale = 1;
  /** Centre and half-extent of a box around all of them in the world. */
  readonly box = new Float64Array(6);
  /** Some instance has a negative determinant, so back faces cannot be culled. */
  mirrored = false;
  /** `box` and `mirrored` are out of date. */
  moved = true;
  #hasGaps = false;
  #isSorted = true;
  #lastBirth = -1;

  constructor(geometry: Geometry, material: MaterialValues, worldMatrices: WorldMatrices, alpha: AlphaMode = "opaque") {
    this.geometry = geometry;
    this.material = material;
    this.alpha = alpha;
    this.blended = alpha === "blend" || material.opacity < 1 || (geometry.kind === "mesh" && !!geometry.billboards);
    this.worldMatrices = worldMatrices;
    const { min, max } = drawnBox(geometry, material);
    this.centre = min.map((low, axis) => ((max[axis] + low) / 2) * geometry.scale[axis] + geometry.offset[axis]);
    this.halfSize = min.map((low, axis) => Math.abs(((max[axis] - low) / 2) * geometry.scale[axis]));
    this.radius = Math.hypot(...[0, 1, 2].map((axis) => Math.abs(this.centre[axis]) + this.halfSize[axis]));
  }

  /** Returns the entity's slot. */
  add(entity: Entity, birth: number): number {
    if (birth < this.#lastBirth) this.#isSorted = false;
    else this.#lastBirth = birth;
    const slot = this.entities.push(entity) - 1;
    if (this.entities.length * INSTANCE_FLOATS > this.instances.length) {
      const grown = new Float32Array(this.instances.length * 2);
      grown.set(this.instances);
      this.instances = grown;
    }
    this.instances[slot * INSTANCE_FLOATS + 4] = entity;
    this.moved = true;
    return slot;
  }

  /** Leaves a gap until `compact`. */
  remove(slot: number): void {
    this.entities[slot] = NO_ENTITY;
    this.#hasGaps = this.moved = true;
  }

  /** Closes the gaps, puts the oldest entity first, and updates each one's entry in `slotOf`. */
  compact(births: Float64Array, slotOf: Uint32Array): void {
    if (this.#isSorted && !this.#hasGaps) return;
    const { entities, instances } = this;
    const kept = new Uint32Array(entities.length);
    let count = 0;
    for (let slot = 0; slot < entities.length; slot++) if (entities[slot] !== NO_ENTITY) kept[count++] = slot;
    const slots = kept.subarray(0, count);
    if (!this.#isSorted) slots.sort((a, b) => births[entities[a]] - births[entities[b]]);
    gatherInstances(this.#isSorted ? instances : instances.slice(), slots, instances);
    entities.length = count;
    for (let slot = 0; slot < count; slot++) {
      entities[slot] = instances[slot * INSTANCE_FLOATS + 4] | 0;
      slotOf[entities[slot]] = slot;
    }
    [this.#isSorted, this.#hasGaps] = [true, false];
    this.revision++;
  }

  setTint(slot: number, { color, opacity }: MaterialValues): void {
    for (let i = 0; i < 4; i++) this.instances[slot * INSTANCE_FLOATS + i] = i < 3 ? color[i] : opacity;
    this.revision++;
  }

  /** The matrix and colour of one of `instances`, or of a culled copy of them. */
  instance(slot: number, instances = this.instances): Instance {
    const at = slot * INSTANCE_FLOATS;
    const model = applyGeometryTransform(matrixOf(this.worldMatrices, instances[at + 4]), this.geometry);
    return { model, tint: [instances[at], instances[at + 1], instances[at + 2], instances[at + 3]] };
  }

  /** Finds `box`: exactly for a lone entity, and from their origins and the largest scale for many. */
  updateBounds(): void {
    const { entities, box, centre, halfSize } = this;
    const { matrices: m, maxScales } = this.worldMatrices;
    // prettier-ignore
    let west = Infinity, low = Infinity, north = Infinity, minScale = Infinity,
      east = -Infinity, high = -Infinity, south = -Infinity, maxScale = -Infinity;
    for (let slot = 0; slot < entities.length; slot++) {
      const at = entities[slot] * MATRIX_FLOATS;
      // prettier-ignore
      const x = m[at + 3], y = m[at + 7], z = m[at + 11], scale = maxScales[entities[slot]];
      if (x < west) west = x;
      if (x > east) east = x;
      if (y < low) low = y;
      if (y > high) high = y;
      if (z < north) north = z;
      if (z > south) south = z;
      if (scale < minScale) minScale = scale;
      if (scale > maxScale) maxScale = scale;
    }
    this.maxScale = Math.max(maxScale, -minScale);
    const margin = this.radius * this.maxScale;
    const halfExtent = [east - west, high - low, south - north].map((span) => span / 2 + margin);
    box.set([(east + west) / 2, (high + low) / 2, (south + north) / 2, ...halfExtent]);
    const exact = entities.length === 1 && !(this.geometry as MeshGeometry).sprite;
    for (let axis = 0; exact && axis < 3; axis++) {
      const [x, y, z] = m.subarray(entities[0] * MATRIX_FLOATS + 4 * axis);
      box[axis] += vec3.dot([x, y, z], centre);
      box[3 + axis] = vec3.dot([x, y, z].map(Math.abs), halfSize);
    }
    this.mirrored = minScale < 0;
    this.moved = false;
    this.poseRevision++;
  }
}
