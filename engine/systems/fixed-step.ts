// Runs fixed steps until they reach the clock. Time that passed by itself is played live. A jump in time is replayed
// from the input log, from the nearest checkpoint or else from time 0.

import { Chase } from "../components/chase.ts";
import { reapplyEdits } from "../core/edits.ts";
import type { World } from "../core/world.ts";
import { attachmentSystem } from "../animation/joints.ts";
import { clearEvents, gameInputOf } from "../input/game-input.ts";
import { playingReel } from "../animation/reel.ts";
import { triggerSystem } from "../physics/triggers.ts";
import { physicsOf } from "../physics/queries.ts";
import { checkpointBefore, checkpointSystem, dropCheckpointsAfter } from "../timestep/checkpoints.ts";
import { asksToResume, takeLiveInput } from "../timestep/actions.ts";
import {
  endInterpolationSystem,
  recordPosesSystem,
  restoreSteppedPoses,
  writeInterpolatedPoses,
} from "../timestep/interpolation.ts";
import { beginLevelChange, forgetUndoneChange } from "../timestep/level-change.ts";
import { menuSystem } from "../timestep/menu.ts";
import { rollbackOf } from "../timestep/rollback.ts";
import { LONGEST_REPLAY_HOURS, playedLog, STEPS_PER_SECOND, InputLog, type Inputs } from "../input/input-log.ts";
import { noteLiveStep } from "../timestep/runs.ts";
import { resetRunStates, stepsAt, stepStateOf } from "../timestep/state.ts";
import { animatorSystem } from "./animation.ts";
import { chaseLagSystem } from "./chase.ts";
import { beginPhysicsSystem, physicsSystem, requestPhysics } from "./physics.ts";
import { runGameSystems, runSystems, type EngineSystem } from "./run.ts";

/** What a rewind undoes. */
const RULES: EngineSystem[] = [menuSystem, (world, seconds) => runGameSystems("step", world, seconds), physicsSystem];

/** One step, in order. */
const STEP: EngineSystem[] = [
  endInterpolationSystem,
  animatorSystem,
  attachmentSystem,
  beginPhysicsSystem,
  (world, seconds) => rollbackOf(world).record(() => runSystems(RULES, world, seconds)),
  triggerSystem,
  chaseLagSystem,
  recordPosesSystem,
  checkpointSystem,
];

const STEP_SECONDS = 1 / STEPS_PER_SECOND;
/** How far past the furthest step so far a seek may go. Each second of it has to be computed. */
const LONGEST_SEEK_SECONDS = 3600;

const demos = new WeakMap<Inputs, InputLog>();

function activeLog(world: World): InputLog {
  const inputs = playingReel(world)?.reel.inputs;
  if (!inputs) return playedLog(world);
  // A demo never ends: it holds its last values.
  if (!demos.has(inputs)) demos.set(inputs, Object.assign(new InputLog().load(inputs), { length: Infinity }));
  return demos.get(inputs)!;
}

/** Goes to the latest saved state that is no later than `steps`, unless the world is already about as near. */
function rewind(world: World, log: InputLog, steps: number): void {
  const state = stepStateOf(world);
  const isBehind = state.steps <= steps && log === state.log;
  if (isBehind && steps - state.steps <= STEPS_PER_SECOND) return;
  const checkpoint = checkpointBefore(world, log, steps);
  if (isBehind && (checkpoint?.steps ?? 0) - state.steps <= STEPS_PER_SECOND) return;
  const clock = { ...world.clock };
  rollbackOf(world).undo();
  reapplyEdits(world);
  Object.assign(world.clock, clock);
  if (checkpoint) rollbackOf(world).redo(checkpoint.changes);
  resetRunStates(world, checkpoint?.states);
  Object.assign(state, { steps: checkpoint?.steps ?? 0, rewinds: state.rewinds + 1, log });
}

/** Logs the devices' state, and returns whether it did. After a seek back, the log replays until there is new input. */
function recordLive(world: World, log: InputLog, at: number): boolean {
  const values = takeLiveInput(world, at < log.length);
  if (at < log.length && values.every(([, value]) => value === 0)) return false;
  noteLiveStep(world, at);
  if (at < log.length) log.truncate(at);
  dropCheckpointsAfter(world, at);
  for (const [name, value] of values) {
    // Steps that a seek skipped had no input.
    if (at > log.length) log.record(name, log.length, 0);
    log.record(name, at, value);
  }
  log.length = at + 1;
  return true;
}

/** No live step runs, so input is dropped, unless it ends the pause. Then it waits for the next frame's step. */
function takePausedInput(world: World, seconds: number): void {
  if (seconds > 0 && !playingReel(world) && asksToResume(world)) return void (world.clock.paused = false);
  clearEvents(world);
  gameInputOf(world).wheel = 0;
}

export const hasSteps = (world: World): boolean =>
  world.game.systems.some((system) => "step" in system) || world.query(Chase).length > 0 || !!physicsOf(world).code;

export function fixedStepSystem(world: World, seconds: number): void {
  if (!hasSteps(world)) return;
  const { clock } = world;
  const state = stepStateOf(world);
  let { time } = clock;
  const liveFrom = stepsAt(clock.paused || playingReel(world) ? time : time - seconds * clock.speed);
  const tooLong = stepsAt(time) - liveFrom > 3600 * LONGEST_REPLAY_HOURS * STEPS_PER_SECOND;
  if (tooLong || liveFrom > state.furthest + LONGEST_SEEK_SECONDS * STEPS_PER_SECOND) {
    clock.time = state.steps / STEPS_PER_SECOND;
    if (tooLong) throw new Error(`A game can run at most ${LONGEST_REPLAY_HOURS} hours in one frame.`);
    throw new Error(`A game can skip ahead by at most ${LONGEST_SEEK_SECONDS} seconds.`);
  }
  const log = activeLog(world);
  rewind(world, log, liveFrom);
  try {
    state.stepping = true;
    while (state.steps < stepsAt(time)) {
      forgetUndoneChange(world);
      if (state.steps >= Math.max(liveFrom, log.length) && beginLevelChange(world)) {
        time = state.steps / STEPS_PER_SECOND;
        break;
      }
      state.replaying = state.steps < liveFrom || !recordLive(world, log, state.steps);
      clock.time = ++state.steps / STEPS_PER_SECOND;
      runSystems(STEP, world, STEP_SECONDS);
      state.furthest = Math.max(state.furthest, state.steps);
      if (!state.replaying) beginLevelChange(world);
    }
  } finally {
    state.stepping = state.replaying = false;
    clock.time = time;
  }
  if (clock.paused || playingReel(world)) takePausedInput(world, seconds);
}

fixedStepSystem.preload = requestPhysics;

/** World matrices update between the two, so they keep the interpolated poses and the Transforms do not. */
export const interpolationSystem = (world: World) => runSystems([writeInterpolatedPoses, restoreSteppedPoses], world);
