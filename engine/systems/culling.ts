// Finds which instances a view can see.

import { INSTANCE_FLOATS, type Batch } from "./batch.ts";
import type { View } from "./camera.ts";

export const [OUTSIDE, PARTLY, INSIDE] = [0, 1, 2];

/** Where the box at `boxes[at]`, a centre and a half-extent, lies with respect to the planes. */
export function sideOf(planes: Float64Array, boxes: ArrayLike<number>, at: number): number {
  let side = INSIDE;
  for (let p = 0; p < planes.length; p += 4) {
    const distance =
      planes[p] * boxes[at] + planes[p + 1] * boxes[at + 1] + planes[p + 2] * boxes[at + 2] + planes[p + 3];
    const reach =
      Math.abs(planes[p]) * boxes[at + 3] +
      Math.abs(planes[p + 1]) * boxes[at + 4] +
      Math.abs(planes[p + 2]) * boxes[at + 5];
    if (distance < -reach) return OUTSIDE;
    if (distance < reach) side = PARTLY;
  }
  return side;
}

/** Some of a batch's instances. `instances` is the batch's own array when they are all there, in order. */
export interface Run {
  batch: Batch;
  instances: Float32Array;
  count: number;
}

let gathered = new Float32Array(0);

/** Room for that many instances, valid until the next call. */
function room(count: number): Float32Array {
  if (gathered.length < count * INSTANCE_FLOATS) gathered = new Float32Array(2 * count * INSTANCE_FLOATS);
  return gathered;
}

function copyInstance(from: Float32Array, slot: number, to: Float32Array, place: number): void {
  for (let i = 0; i < INSTANCE_FLOATS; i++) to[place * INSTANCE_FLOATS + i] = from[slot * INSTANCE_FLOATS + i];
}

export function visibleRun(batch: Batch, { planes }: View): Run {
  const { entities, boxes } = batch;
  const side = sideOf(planes, batch.box, 0);
  if (side === OUTSIDE) return { batch, instances: batch.instances, count: 0 };
  if (side === INSIDE || entities.length === 1) return { batch, instances: batch.instances, count: entities.length };
  const instances = room(entities.length);
  let count = 0;
  for (let slot = 0; slot < entities.length; slot++) {
    if (sideOf(planes, boxes, 6 * slot) !== OUTSIDE) copyInstance(batch.instances, slot, instances, count++);
  }
  return { batch, instances, count };
}

/** The visible instances of blended batches, farthest first, in as few runs as that order allows. */
export function* runsBackToFront(batches: readonly Batch[], { planes, back }: View): Generator<Run> {
  const visible: { batch: Batch; slot: number; nearness: number }[] = [];
  for (const batch of batches) {
    const { entities, boxes } = batch;
    for (let slot = 0, at = 0; slot < entities.length; slot++, at += 6) {
      if (sideOf(planes, boxes, at) === OUTSIDE) continue;
      visible.push({ batch, slot, nearness: boxes[at] * back[0] + boxes[at + 1] * back[1] + boxes[at + 2] * back[2] });
    }
  }
  visible.sort((a, b) => a.nearness - b.nearness);
  const instances = room(visible.length);
  let count = 0;
  for (const [index, { batch, slot }] of visible.entries()) {
    copyInstance(batch.instances, slot, instances, count++);
    if (visible[index + 1]?.batch === batch) continue;
    yield { batch, instances, count };
    count = 0;
  }
}
