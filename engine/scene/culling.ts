// Frustum culling of instances, and depth sorting of blended ones.

import { ENTITY_SLOTS } from "../core/store.ts";
import { gatherInstances, INSTANCE_FLOATS, type Batch } from "./batch.ts";
import type { View } from "./camera.ts";
import { MATRIX_FLOATS } from "./transform.ts";

export const [OUTSIDE, INTERSECTING, INSIDE] = [0, 1, 2];

/** Where a box, given as a centre and a half-extent, lies with respect to the planes. */
export function frustumTest(planes: Float64Array, box: Float64Array): number {
  let side = INSIDE;
  for (let p = 0; p < planes.length; p += 4) {
    const distance = planes[p] * box[0] + planes[p + 1] * box[1] + planes[p + 2] * box[2] + planes[p + 3];
    const radius = Math.abs(planes[p]) * box[3] + Math.abs(planes[p + 1]) * box[4] + Math.abs(planes[p + 2]) * box[5];
    if (distance < -radius) return OUTSIDE;
    if (distance < radius) side = INTERSECTING;
  }
  return side;
}

/** Some of a batch's instances. `instances` is the batch's own array when they are all there, in order. */
export interface InstanceRange {
  batch: Batch;
  instances: Float32Array<ArrayBuffer>;
  count: number;
}

const slots = new Uint32Array(ENTITY_SLOTS);
let scratch = new Float32Array(0);

/** Room for that many instances, valid until the next call. */
function scratchFor(count: number) {
  if (scratch.length < count * INSTANCE_FLOATS) scratch = new Float32Array(2 * count * INSTANCE_FLOATS);
  return scratch;
}

/** Keeps those of the first `count` slots whose bounding spheres reach the plane's inside, and returns how many. */
function keepInside({ entities, radius, worldMatrices }: Batch, plane: Float64Array, count: number): number {
  const { matrices: m, maxScales } = worldMatrices;
  // prettier-ignore
  const a = plane[0], b = plane[1], c = plane[2], d = plane[3];
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const entity = entities[slots[i]];
    const at = entity * MATRIX_FLOATS;
    const distance = a * m[at + 3] + b * m[at + 7] + c * m[at + 11] + d;
    if (distance >= -radius * Math.abs(maxScales[entity])) slots[kept++] = slots[i];
  }
  return kept;
}

/** The slots of the instances that may be in view. Only the planes that cut the batch's box are tried on them. */
function visibleSlots(batch: Batch, planes: Float64Array): Uint32Array {
  let count = frustumTest(planes, batch.box) === OUTSIDE ? 0 : batch.entities.length;
  for (let slot = 0; slot < count; slot++) slots[slot] = slot;
  // A lone instance's box is tighter than its sphere.
  for (let p = 0; p < planes.length && count > 0 && batch.entities.length > 1; p += 4) {
    const plane = planes.subarray(p, p + 4);
    if (frustumTest(plane, batch.box) !== INSIDE) count = keepInside(batch, plane, count);
  }
  return slots.subarray(0, count);
}

export function visibleRange(batch: Batch, { planes }: View): InstanceRange {
  const all = { batch, instances: batch.instances, count: batch.entities.length };
  if (frustumTest(planes, batch.box) === INSIDE) return all;
  const visible = visibleSlots(batch, planes);
  if (visible.length === 0 || visible.length === all.count) return { ...all, count: visible.length };
  const instances = scratchFor(visible.length);
  gatherInstances(batch.instances, visible, instances);
  return { batch, instances, count: visible.length };
}

/** The visible instances of blended batches, farthest first, in as few ranges as that order allows. */
export function* rangesBackToFront(batches: readonly Batch[], { planes, back }: View): Generator<InstanceRange> {
  const visible: { batch: Batch; slot: number; viewZ: number }[] = [];
  for (const batch of batches) {
    const { entities, centre, worldMatrices } = batch;
    const m = worldMatrices.matrices;
    for (const slot of visibleSlots(batch, planes)) {
      let viewZ = 0;
      for (let axis = 0, at = entities[slot] * MATRIX_FLOATS; axis < 3; axis++, at += 4)
        viewZ += back[axis] * (m[at] * centre[0] + m[at + 1] * centre[1] + m[at + 2] * centre[2] + m[at + 3]);
      visible.push({ batch, slot, viewZ });
    }
  }
  visible.sort((a, b) => a.viewZ - b.viewZ);
  const instances = scratchFor(visible.length);
  let count = 0;
  for (const [index, { batch, slot }] of visible.entries()) {
    gatherInstances(batch.instances, [slot], instances, INSTANCE_FLOATS * count++);
    if (visible[index + 1]?.batch === batch) continue;
    yield { batch, instances, count };
    count = 0;
  }
}
