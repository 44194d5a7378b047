// Draws what the steps move between its last two poses, so that motion is smooth at any frame rate.
// Transforms keep the steps' own values; only the world matrices are interpolated.

import { quat } from "gl-matrix";
import { Transform } from "../components/transform.ts";
import { turnBetween } from "../core/angles.ts";
import { quaternionOf, writeAngles } from "../core/quaternion.ts";
import { ENTITY_SLOTS, type Entity } from "../core/store.ts";
import { perWorld, type World } from "../core/world.ts";
import { rollbackOf } from "./rollback.ts";
import { stepFraction, stepStateOf } from "./state.ts";

const FIELDS = ["position", "rotation", "scale"] as const;
const createPoses = () => FIELDS.map(() => new Float64Array(3 * ENTITY_SLOTS));

const interpolationOf = perWorld(() => ({
  moving: [] as Entity[],
  /** The fraction of the step that their world matrices show. */
  fraction: 1,
  /** Their Transforms hold interpolated values, until `restoreSteppedPoses`. */
  overwritten: false,
}));

const posesOf = perWorld(() => ({
  before: createPoses(),
  after: createPoses(),
  /** For each id, the step in which it last moved and last teleported, and its birth number then. */
  moved: new Float64Array(ENTITY_SLOTS),
  teleported: new Float64Array(ENTITY_SLOTS),
  birth: new Float64Array(ENTITY_SLOTS),
}));

/** Identifies the current step, and differs after a rewind. */
const stepId = (world: World) => (stepStateOf(world).rewinds + 1) * 2 ** 26 + stepStateOf(world).steps;

/** Marks this step's move as a jump: it is not interpolated, crosses no Trigger, and cuts a Chase camera. */
export function teleport(world: World, entity: Entity): void {
  posesOf(world).teleported[entity] = stepId(world);
}

export const wasTeleported = (world: World, entity: Entity): boolean =>
  posesOf(world).teleported[entity] === stepId(world);

/** Runs after each step. */
export function recordPosesSystem(world: World): void {
  const { moving } = interpolationOf(world);
  const { before, after, moved, teleported, birth } = posesOf(world);
  const step = stepId(world);
  const { entities, count } = rollbackOf(world).moved;
  const arrays = world.arrays(Transform);
  moving.length = 0;
  for (const entity of entities.subarray(0, count)) {
    const continues = moved[entity] === step - 1 && birth[entity] === world.births[entity];
    if (continues && teleported[entity] !== step) moving.push(entity);
    moved[entity] = step;
    birth[entity] = world.births[entity];
  }
  FIELDS.forEach((name, field) => {
    const [now, from, to] = [arrays[name], before[field], after[field]];
    for (let i = 0; i < count; i++) {
      for (let at = 3 * entities[i], end = at + 3; at < end; at++) {
        from[at] = to[at];
        to[at] = now[at];
      }
    }
  });
}

/** Makes the world matrices show the stepped poses again, for the next step to read. */
export function endInterpolationSystem(world: World): void {
  const state = interpolationOf(world);
  if (state.fraction !== 1) world.touch(state.moving, Transform);
  state.fraction = 1;
}

/** Degrees of yaw and of roll in one step, beyond which the two may be cancelling out near gimbal lock. */
const TUMBLE = 8;

/** Blends such a rotation as a quaternion, and returns whether it was one. */
function blendTumble(now: Float64Array, from: Float64Array, to: Float64Array, at: number, fraction: number): boolean {
  for (let i = at + 1; i < at + 3; i++)
    if (Math.abs(turnBetween(from[i], to[i])) < TUMBLE || now[i] !== to[i]) return false;
  const [start, end] = [from, to].map((angles) => quaternionOf(angles.subarray(at)));
  const [x, y, z, w] = quat.slerp([], start, end, fraction);
  writeAngles(now, at, x, y, z, w);
  return true;
}

/** Writes interpolated poses into the Transforms, for just as long as it takes to update the world matrices. */
export function writeInterpolatedPoses(world: World): void {
  const state = interpolationOf(world);
  const { moving } = state;
  const fraction = stepFraction(world);
  if (stepStateOf(world).steps === 0) moving.length = 0;
  if (moving.length === 0 || fraction === state.fraction) return;
  Object.assign(state, { fraction, overwritten: true });
  const { before, after } = posesOf(world);
  FIELDS.forEach((name, field) => {
    const [now, from, to] = [world.arrays(Transform)[name], before[field], after[field]];
    for (const entity of moving) {
      if (name === "rotation" && blendTumble(now, from, to, 3 * entity, fraction)) continue;
      for (let at = 3 * entity, end = at + 3; at < end; at++) {
        // Something other than a step has moved it since.
        if (now[at] !== to[at]) from[at] = to[at] = now[at];
        now[at] -= (1 - fraction) * (name === "rotation" ? turnBetween(from[at], to[at]) : to[at] - from[at]);
      }
    }
  });
  world.touch(moving, Transform);
}

/** Puts the stepped poses back without touching them, so that the world matrices stay interpolated. */
export function restoreSteppedPoses(world: World): void {
  const state = interpolationOf(world);
  if (!state.overwritten) return;
  state.overwritten = false;
  FIELDS.forEach((name, field) => {
    const [now, to] = [world.arrays(Transform)[name], posesOf(world).after[field]];
    for (const entity of state.moving) for (let at = 3 * entity, end = at + 3; at < end; at++) now[at] = to[at];
  });
}
