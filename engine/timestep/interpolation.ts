// Draws what the rules move between its last two poses, so that motion is smooth at any frame rate.
// Transforms keep the rules' own values; only the world matrices are blended.

import { Transform } from "../components/transform.ts";
import { turnBetween } from "../core/angles.ts";
import { ENTITY_SLOTS, type Entity } from "../core/store.ts";
import { perWorld, type World } from "../core/world.ts";
import { transformSystem } from "../scene/transform.ts";
import { rollbackOf } from "./rollback.ts";
import { stepFraction, stepStateOf } from "./state.ts";

const PARTS = ["position", "rotation", "scale"] as const;
const createPoses = () => PARTS.map(() => new Float64Array(3 * ENTITY_SLOTS));

const posesOf = perWorld(() => ({
  before: createPoses(),
  after: createPoses(),
  /** What is being blended, and the share that its matrices show. */
  moving: [] as Entity[],
  share: 1,
}));

/** Names a step, and differs from one run to the next. */
const stampOf = (world: World) => (stepStateOf(world).rewinds + 1) * 2 ** 26 + stepStateOf(world).steps;

/** For each id, the step in which it last moved and in which it last jumped, and its generation then. */
const marksOf = perWorld(() => ({
  moved: new Float64Array(ENTITY_SLOTS),
  jumped: new Float64Array(ENTITY_SLOTS),
  generation: new Uint32Array(ENTITY_SLOTS),
}));

/** Says that this step's move is a jump: it is not smoothed, crosses no Trigger, and cuts a Chase camera. */
export function teleport(world: World, entity: Entity): void {
  marksOf(world).jumped[entity] = stampOf(world);
}

export const wasTeleported = (world: World, entity: Entity): boolean =>
  marksOf(world).jumped[entity] === stampOf(world);

/** Runs after each step. */
export function notePoses(world: World): void {
  const poses = posesOf(world);
  const { moved, jumped, generation } = marksOf(world);
  const stamp = stampOf(world);
  const { entities, count } = rollbackOf(world).moved;
  const arrays = world.arrays(Transform);
  poses.moving.length = 0;
  for (const entity of entities.subarray(0, count)) {
    const continues = moved[entity] === stamp - 1 && generation[entity] === world.generations[entity];
    if (continues && jumped[entity] !== stamp) poses.moving.push(entity);
    moved[entity] = stamp;
    generation[entity] = world.generations[entity];
  }
  PARTS.forEach((name, part) => {
    const [now, before, after] = [arrays[name], poses.before[part], poses.after[part]];
    for (let i = 0; i < count; i++) {
      for (let at = 3 * entities[i], end = at + 3; at < end; at++) {
        before[at] = after[at];
        after[at] = now[at];
      }
    }
  });
}

/** Has the matrices show the rules' own poses again, for the rules to read. */
export function unsmooth(world: World): void {
  const poses = posesOf(world);
  if (poses.share !== 1) world.touch(poses.moving, Transform);
  poses.share = 1;
}

export function smoothingSystem(world: World): void {
  const poses = posesOf(world);
  const { moving, before, after } = poses;
  const share = stepFraction(world);
  if (stepStateOf(world).steps === 0) moving.length = 0;
  if (moving.length === 0 || share === poses.share) return;
  poses.share = share;
  const arrays = world.arrays(Transform);
  PARTS.forEach((name, part) => {
    const [now, from, to] = [arrays[name], before[part], after[part]];
    for (const entity of moving) {
      for (let at = 3 * entity, end = at + 3; at < end; at++) {
        // Something other than the rules has moved it since.
        if (now[at] !== to[at]) from[at] = to[at] = now[at];
        now[at] -= (1 - share) * (name === "rotation" ? turnBetween(from[at], to[at]) : to[at] - from[at]);
      }
    }
  });
  world.touch(moving, Transform);
  transformSystem(world);
  PARTS.forEach((name, part) => {
    const [now, to] = [arrays[name], after[part]];
    for (const entity of moving) for (let at = 3 * entity, end = at + 3; at < end; at++) now[at] = to[at];
  });
}
