// Saved states along a run, so that a seek replays seconds and not hours. They are few, and densest near the present.

import type { Entity } from "../core/store.ts";
import { perWorld, type World } from "../core/world.ts";
import { playedLog, STEPS_PER_SECOND, type InputLog } from "../input/input-log.ts";
import { rollbackOf, type Changes } from "./rollback.ts";
import { saveRunStates, stepStateOf, type SavedRunStates } from "./state.ts";

interface Checkpoint {
  steps: number;
  log: InputLog;
  changes: Changes;
  states: SavedRunStates;
  bytes: number;
}

const [MOST_CHECKPOINTS, MOST_BYTES] = [96, 64 * 2 ** 20];
/** Each spawned entity in a checkpoint keeps its id reserved, which counts toward the level's limit. */
const MOST_RESERVED = 50_000;
/** The steps between two, and as many again for each MiB, since a large one takes a frame or more to make. */
const SPACING = 5 * STEPS_PER_SECOND;
/** How far from the present a gap may be twice as wide. */
const HORIZON = 300 * STEPS_PER_SECOND;

const storeOf = perWorld(() => ({ checkpoints: [] as Checkpoint[], spacing: SPACING, outsideChanges: 0 }));

function keepOnly(world: World, isKept: (checkpoint: Checkpoint) => boolean): void {
  const store = storeOf(world);
  if (store.checkpoints.every(isKept)) return;
  store.checkpoints = store.checkpoints.filter(isKept);
  rollbackOf(world).reserve(reservedBy(store.checkpoints));
}

const reservedBy = (checkpoints: Checkpoint[]): Set<Entity> =>
  new Set(checkpoints.flatMap(({ changes }) => [...changes.spawned.keys()]));

/** New input replaces what followed it. */
export const dropCheckpointsAfter = (world: World, steps: number): void =>
  keepOnly(world, (each) => each.steps <= steps || each.log !== playedLog(world));

/** Edits and changes from outside apply to the whole replay, so nothing saved before them holds. */
function dropOutdated(world: World): void {
  const store = storeOf(world);
  const { outsideChanges } = rollbackOf(world);
  if (outsideChanges !== store.outsideChanges) keepOnly(world, () => false);
  store.outsideChanges = outsideChanges;
}

/** The one whose loss leaves the smallest gap, for its distance from the present. */
function leastUseful(checkpoints: Checkpoint[], now: number): Checkpoint {
  const costs = checkpoints.map(({ steps }, i) => {
    const gap = (checkpoints[i + 1]?.steps ?? Infinity) - (checkpoints[i - 1]?.steps ?? 0);
    return gap / (HORIZON + Math.sqrt(HORIZON * Math.abs(steps - now)));
  });
  return checkpoints[costs.indexOf(Math.min(...costs))];
}

const isOverBudget = (checkpoints: Checkpoint[]) =>
  checkpoints.length > MOST_CHECKPOINTS ||
  checkpoints.reduce((sum, { bytes }) => sum + bytes, 0) > MOST_BYTES ||
  reservedBy(checkpoints).size > MOST_RESERVED;

/** Runs after each step. */
export function checkpointSystem(world: World): void {
  const store = storeOf(world);
  const { steps, log } = stepStateOf(world);
  // After a change from outside, this run is no longer the one that a replay would give.
  if (steps % store.spacing !== 0 || !rollbackOf(world).isReplayable) return;
  dropOutdated(world);
  keepOnly(world, (each) => each.log === log || each.log === playedLog(world));
  if (store.checkpoints.some((each) => each.log === log && each.steps === steps)) return;
  const changes = rollbackOf(world).save();
  if (!changes) return;
  const states = saveRunStates(world);
  const bytes = changes.bytes + states.bytes;
  store.spacing = SPACING * Math.min(12, 1 + Math.floor(bytes / 2 ** 20));
  const checkpoints = [...store.checkpoints, { steps, log, changes, states, bytes }].sort((a, b) => a.steps - b.steps);
  while (isOverBudget(checkpoints)) checkpoints.splice(checkpoints.indexOf(leastUseful(checkpoints, steps)), 1);
  store.checkpoints = checkpoints;
  rollbackOf(world).reserve(reservedBy(checkpoints));
}

/** The latest one that leaves two steps to run, which interpolation needs. */
export function checkpointBefore(world: World, log: InputLog, steps: number): Checkpoint | undefined {
  dropOutdated(world);
  return storeOf(world).checkpoints.findLast((each) => each.log === log && each.steps <= steps - 2);
}
