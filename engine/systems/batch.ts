// The entities that share a geometry and a kind of material, packed as one instanced draw wants them.

import type { MaterialValues } from "../components/material.ts";
import type { Entity } from "../core/store.ts";
import type { Box, Geometry } from "../geometry/geometry.ts";
import { drawnBox } from "./geometry.ts";
import { MATRIX_FLOATS } from "./transform.ts";

/** Three matrix rows, then colour and opacity. */
export const INSTANCE_FLOATS = 16;

export class Batch {
  readonly geometry: Geometry;
  readonly material: MaterialValues;
  readonly blended: boolean;
  /** Around one instance, in the geometry's own units. */
  readonly localBox: Box;
  readonly entities: Entity[] = [];
  instances = new Float32Array(INSTANCE_FLOATS);
  /** Centre and half-extent of each instance's box in the world. */
  boxes = new Float32Array(6);
  /** The same around all of them. */
  readonly box = new Float32Array(6);
  /** Some instance is turned inside out, so back faces cannot be skipped. */
  mirrored = false;
  /** The instances have changed since `pack` last ran. */
  stale = true;
  /** Rises with each `pack`. */
  revision = 0;

  constructor(geometry: Geometry, material: MaterialValues, blended: boolean) {
    this.geometry = geometry;
    this.material = material;
    this.blended = blended;
    this.localBox = drawnBox(geometry, material);
  }

  /** Returns the entity's slot. */
  add(entity: Entity): number {
    const slot = this.entities.push(entity) - 1;
    if (this.entities.length * INSTANCE_FLOATS > this.instances.length) {
      const grown = new Float32Array(this.instances.length * 2);
      grown.set(this.instances);
      this.instances = grown;
      this.boxes = new Float32Array(this.boxes.length * 2);
    }
    return slot;
  }

  /** Fills the gap with the last entity, and returns that one. */
  remove(slot: number): Entity {
    const last = this.entities.length - 1;
    const moved = (this.entities[slot] = this.entities[last]);
    this.instances.copyWithin(slot * INSTANCE_FLOATS, last * INSTANCE_FLOATS, (last + 1) * INSTANCE_FLOATS);
    this.entities.pop();
    this.stale = true;
    return moved;
  }

  tint(slot: number, { color, opacity }: MaterialValues): void {
    const at = slot * INSTANCE_FLOATS + MATRIX_FLOATS;
    this.instances.set(color, at);
    this.instances[at + 3] = opacity;
    this.stale = true;
  }

  /** Copies in the world matrices, with the geometry's placement applied, and finds the boxes that culling needs. */
  pack(matrices: Float32Array, mirrors: boolean): void {
    const { entities, instances, boxes, box } = this;
    const [scaleX, scaleY, scaleZ] = Float64Array.from(this.geometry.scale);
    const [offsetX, offsetY, offsetZ] = Float64Array.from(this.geometry.offset);
    const { min, max } = this.localBox;
    const [centreX, centreY, centreZ] = Float64Array.from(min, (low, axis) => (max[axis] + low) / 2);
    const [halfX, halfY, halfZ] = Float64Array.from(min, (low, axis) => (max[axis] - low) / 2);

    const ends = Float64Array.of(Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity);
    for (let slot = 0; slot < entities.length; slot++) {
      // Each row of a matrix gives one axis of its box.
      for (
        let axis = 0, from = entities[slot] * MATRIX_FLOATS, to = slot * INSTANCE_FLOATS;
        axis < 3;
        axis++, from += 4, to += 4
      ) {
        // prettier-ignore
        const a = matrices[from], b = matrices[from + 1], c = matrices[from + 2];
        const x = (instances[to] = a * scaleX);
        const y = (instances[to + 1] = b * scaleY);
        const z = (instances[to + 2] = c * scaleZ);
        const w = (instances[to + 3] = matrices[from + 3] + a * offsetX + b * offsetY + c * offsetZ);
        const centre = (boxes[6 * slot + axis] = x * centreX + y * centreY + z * centreZ + w);
        const half = (boxes[6 * slot + 3 + axis] = Math.abs(x) * halfX + Math.abs(y) * halfY + Math.abs(z) * halfZ);
        if (centre - half < ends[axis]) ends[axis] = centre - half;
        if (centre + half > ends[3 + axis]) ends[3 + axis] = centre + half;
      }
    }
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = (ends[3 + axis] + ends[axis]) / 2;
      box[3 + axis] = (ends[3 + axis] - ends[axis]) / 2;
    }
    this.mirrored = mirrors && anyMirrored(instances, entities.length);
    this.stale = false;
    this.revision++;
  }
}

function anyMirrored(m: Float32Array, count: number): boolean {
  for (let at = 0; at < count * INSTANCE_FLOATS; at += INSTANCE_FLOATS) {
    const determinant =
      m[at] * (m[at + 5] * m[at + 10] - m[at + 6] * m[at + 9]) -
      m[at + 1] * (m[at + 4] * m[at + 10] - m[at + 6] * m[at + 8]) +
      m[at + 2] * (m[at + 4] * m[at + 9] - m[at + 5] * m[at + 8]);
    if (determinant < 0) return true;
  }
  return false;
}
