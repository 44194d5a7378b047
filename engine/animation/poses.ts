// Keeps the pose table of every batch that plays clips at the clock's time. A few characters are posed exactly. A
// crowd looks its poses up in baked clips, which costs one number a character; only those that fade are computed.

import { Animator, type AnimatorValues } from "../components/animator.ts";
import { trackChanges } from "../core/changes.ts";
import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import type { Clip } from "../formats/model.ts";
import type { Batch } from "../scene/batch.ts";
import { batchesOf, batchOf } from "../scene/batching.ts";
import { BAKE_RATE, PoseTable } from "../scene/pose-table.ts";
import { reportOnce } from "./joints.ts";
import { evaluate, fadesEnd, findClip, timeInClip } from "./playback.ts";

/** More characters than this in one batch are a crowd. */
const CROWD = 16;
/** Played slower than this, a baked clip would show its steps. */
const SLOWEST_BAKED = 0.4;

interface Player {
  entity: Entity;
  animator: AnimatorValues;
  clip?: Clip;
  /** Where the clip begins in the table, if it is baked. */
  baked?: number;
  /** The scene times after which it no longer fades, and no longer moves. */
  fadesUntil: number;
  movesUntil: number;
}

/** What a batch's poses were last computed from. */
const states = new WeakMap<Batch, { players: Player[]; revision: number; time: number }>();
const changedAnimators = trackChanges(Animator);

function playersOf(world: World, batch: Batch): Player[] {
  const model = batch.geometry.kind === "mesh" ? batch.geometry.mesh.model : undefined;
  const players: Player[] = [];
  const checked = new Map<string | number, Clip | undefined>();
  const clipNamed = (name: string | number) => checked.get(name) ?? checked.set(name, findClip(model, name)).get(name);
  for (const entity of batch.entities) {
    const animator = world.get(entity, Animator);
    const { enabled, fades, speed, loop, start, from, offset } = animator;
    if (!enabled || (animator.clip === "" && fades.length === 0)) continue;
    try {
      for (const fade of fades) clipNamed(fade.clip);
      const clip = clipNamed(animator.clip);
      const ends =
        !clip || speed === 0 ? -Infinity : loop ? Infinity : start + ((speed > 0 ? clip.seconds : 0) - from) / speed;
      const fadesUntil = fadesEnd(animator) - offset;
      const movesUntil = Math.max(ends - offset, fadesUntil);
      players.push({ entity, animator, clip, baked: undefined, fadesUntil, movesUntil });
    } catch (error) {
      reportOnce(world, entity, Animator, error);
    }
  }
  if (!model?.skin || (players.length === 0 && !batch.poses)) return [];
  const table = (batch.poses ??= new PoseTable(model, model.skin));
  table.cover(batch.entities);
  for (const player of players.length > CROWD ? players : []) {
    const speed = Math.abs(player.animator.speed);
    if (player.clip && (speed === 0 || speed >= SLOWEST_BAKED)) player.baked = table.baked(player.clip);
  }
  return players;
}

function fill(table: PoseTable, players: readonly Player[], time: number): void {
  const { starts, firstEntity, stride, model } = table;
  for (const { entity, animator, clip, baked, fadesUntil } of players) {
    if (baked !== undefined && time >= fadesUntil) {
      const sample = Math.round(timeInClip(animator, clip!, time + animator.offset) * BAKE_RATE);
      starts[entity - firstEntity] = baked + sample * stride;
    } else {
      const { pose, matrices } = evaluate(model, animator, time);
      starts[entity - firstEntity] = table.add(pose, matrices);
    }
  }
  table.playing = players.some(({ movesUntil }) => time < movesUntil);
  table.commit();
}

export function poseSystem(world: World): void {
  const { time } = world.clock;
  const changed = new Set(Array.from(changedAnimators(world).take(), (entity) => batchOf(world, entity)));
  for (const batch of batchesOf(world)) {
    if (batch.geometry.kind !== "mesh" || !batch.geometry.mesh.model) continue;
    const before = states.get(batch);
    const stale = !before || before.revision !== batch.revision || changed.has(batch);
    const players = stale ? playersOf(world, batch) : before.players;
    const moved = stale || (time !== before.time && (!!batch.poses?.playing || time < before.time));
    states.set(batch, { players, revision: batch.revision, time });
    if (!batch.poses || !moved) continue;
    fill(batch.poses, players, time);
    batch.poseRevision++;
  }
}
