// The poses of a batch of animated models, in the form that the vertex shader reads.

import type { Entity } from "../core/store.ts";
import { type Clip, type Model, NODE_FLOATS, type Skin } from "../formats/model.ts";
import { createPoseBuffers, nodeMatrices, samplePose, skinMatrices } from "../geometry/pose.ts";
import { MATRIX_FLOATS, PAGE_BITS } from "./transform.ts";

/** A baked clip has this many poses a second. */
export const BAKE_RATE = 120;
/** In matrices: what a texture 4,096 pages high holds, and the part of it that baked clips may fill. */
const [CAPACITY, BAKED_CAPACITY] = [4096 << PAGE_BITS, 1024 << PAGE_BITS];

/**
 * A pose is a run of matrices, one for each joint, followed by its morph weights. The rest pose comes first, then the
 * baked clips, then the poses that are computed for one frame.
 */
export class PoseTable {
  readonly model: Model;
  readonly skin: Skin;
  /** Matrices in one pose. */
  readonly stride: number;
  matrices = new Float32Array(0);
  /** The revision at which each page of them last changed. */
  pageRevisions = new Float64Array(0);
  revision = 0;
  /** For each entity, counted from `firstEntity`, the matrix at which its pose begins. */
  starts = new Float32Array(0);
  firstEntity = 0;
  /** Whether a later time has other poses. */
  playing = false;
  readonly #baked = new Map<Clip, number>();
  #bakedEnd = 0;
  #end = 0;

  constructor(model: Model, skin: Skin) {
    this.model = model;
    this.skin = skin;
    const weights = model.restPose.length - model.nodes.length * NODE_FLOATS;
    this.stride = skin.nodes.length + Math.ceil(weights / MATRIX_FLOATS);
    this.#bake(undefined, 1);
  }

  /** Where a clip's first pose begins, if there is room for all of them. Call it before `add`. */
  baked(clip: Clip): number | undefined {
    const count = Math.round(clip.seconds * BAKE_RATE) + 1;
    if (!this.#baked.has(clip) && this.#bakedEnd + count * this.stride <= BAKED_CAPACITY)
      this.#baked.set(clip, this.#bake(clip, count));
    return this.#baked.get(clip);
  }

  #bake(clip: Clip | undefined, count: number): number {
    const first = (this.#end = this.#bakedEnd);
    const { pose, matrices } = createPoseBuffers(this.model);
    for (let i = 0; i < count; i++)
      this.add(samplePose(pose, this.model, clip, i / BAKE_RATE), nodeMatrices(matrices, this.model, pose));
    this.#bakedEnd = this.#end;
    return first;
  }

  /** Makes room in `starts` for these entities, and puts them all at rest. */
  cover(entities: readonly Entity[]): void {
    const lowest = entities.reduce((least, entity) => Math.min(least, entity));
    const highest = entities.reduce((most, entity) => Math.max(most, entity));
    this.firstEntity = lowest;
    this.starts = new Float32Array((((highest - lowest) >> PAGE_BITS) + 1) << PAGE_BITS);
  }

  /** Publishes what has been added. The next poses take the place of this frame's. */
  commit(): void {
    this.#end = this.#bakedEnd;
    this.revision++;
  }

  /** Adds a pose, given with its `nodeMatrices`, and returns where it begins. A full table gives the rest pose. */
  add(pose: Float32Array, matrices: Float32Array): number {
    const [start, end] = [this.#end, this.#end + this.stride];
    if (end > CAPACITY) return 0;
    const pages = ((end - 1) >> PAGE_BITS) + 1;
    if (pages > this.pageRevisions.length) this.#grow(2 ** Math.ceil(Math.log2(pages)));
    skinMatrices(this.matrices, start * MATRIX_FLOATS, this.skin, matrices);
    const weightsAt = (start + this.skin.nodes.length) * MATRIX_FLOATS;
    if (this.skin.morphs) this.matrices.set(pose.subarray(this.model.nodes.length * NODE_FLOATS), weightsAt);
    this.pageRevisions.fill(this.revision + 1, start >> PAGE_BITS, pages);
    this.#end = end;
    return start;
  }

  #grow(pages: number): void {
    const before = this.matrices;
    this.matrices = new Float32Array((pages << PAGE_BITS) * MATRIX_FLOATS);
    this.matrices.set(before);
    this.pageRevisions = new Float64Array(pages).fill(this.revision + 1);
  }
}
