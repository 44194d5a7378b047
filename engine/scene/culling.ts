// Frustum culling of instances, and depth sorting of blended ones.

import { ENTITY_SLOTS } from "../core/store.ts";
import { INSTANCE_FLOATS, type Batch } from "./batch.ts";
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

function copyInstance(from: Float32Array, slot: number, to: Float32Array, toSlot: number): void {
  for (let i = 0; i < INSTANCE_FLOATS; i++) to[toSlot * INSTANCE_FLOATS + i] = from[slot * INSTANCE_FLOATS + i];
}

/** The slots of the instances that may be in view. Each is tested by its bounding sphere. */
function visibleSlots({ entities, box, radius, worldMatrices }: Batch, planes: Float64Array): Uint32Array {
  const { matrices, maxScales } = worldMatrices;
  if (frustumTest(planes, box) === OUTSIDE) return slots.subarray(0, 0);
  let count = 0;
  for (let slot = 0; slot < entities.length; slot++) {
    const at = entities[slot] * MATRIX_FLOATS;
    // prettier-ignore
    const x = matrices[at + 3], y = matrices[at + 7], z = matrices[at + 11];
    const limit = -radius * Math.abs(maxScales[entities[slot]]);
    let p = 0;
    while (p < planes.length && planes[p] * x + planes[p + 1] * y + planes[p + 2] * z + planes[p + 3] >= limit) p += 4;
    if (p === planes.length) slots[count++] = slot;
  }
  return slots.subarray(0, count);
}

export function visibleRange(batch: Batch, { planes }: View): InstanceRange {
  const all = { batch, instances: batch.instances, count: batch.entities.length };
  if (frustumTest(planes, batch.box) === INSIDE) return all;
  const visible = visibleSlots(batch, planes);
  if (visible.length === 0 || visible.length === all.count) return { ...all, count: visible.length };
  const instances = scratchFor(visible.length);
  for (let i = 0; i < visible.length; i++) copyInstance(batch.instances, visible[i], instances, i);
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
    copyInstance(batch.instances, slot, instances, count++);
    if (visible[index + 1]?.batch === batch) continue;
    yield { batch, instances, count };
    count = 0;
  }
}
