// Runs the rules on a fixed step until they reach the clock. Time that passed by itself is played live; a jump in
// time is replayed from the tape, going back to time 0 first if need be.

import { Chase } from "../components/chase.ts";
import { reapplyEdits } from "../core/edits.ts";
import { seededRandom } from "../core/random.ts";
import type { World } from "../core/world.ts";
import { inputOf } from "../input/input.ts";
import { animatorSystem } from "./animation.ts";
import { playingReel, reelOf } from "../animation/reel.ts";
import { transformSystem } from "../scene/transform.ts";
import { takeLiveActions } from "./input.ts";
import { swingCameras } from "./chase.ts";
import { historyOf } from "../timestep/rollback.ts";
import { notePoses, unsmooth } from "../timestep/interpolation.ts";
import { LONGEST_REPLAY_HOURS, playedTape, STEPS_PER_SECOND, Tape, type Inputs } from "../input/input-log.ts";
import { stepsAt, timelineOf } from "../timestep/state.ts";
import { triggerSystem } from "../physics/triggers.ts";

const STEP_SECONDS = 1 / STEPS_PER_SECOND;
/** How far past the furthest step so far a seek may go. Each second of it has to be computed. */
const LONGEST_SEEK_SECONDS = 3600;

/** One step, in order. */
function step(world: World): void {
  world.clock.time = ++timelineOf(world).steps / STEPS_PER_SECOND;
  animatorSystem(world);
  historyOf(world).record(() => {
    for (const system of world.game.systems) {
      transformSystem(world);
      system.step?.(world, STEP_SECONDS);
      world.flushRemovals();
    }
  });
  transformSystem(world);
  triggerSystem(world);
  swingCameras(world, STEP_SECONDS);
  notePoses(world);
}

const demos = new WeakMap<Inputs, Tape>();

function tapeInUse(world: World): Tape {
  const { inputs } = reelOf(world);
  if (!inputs || !playingReel(world)) return playedTape(world);
  // A demo never ends: it holds its last values.
  if (!demos.has(inputs)) demos.set(inputs, Object.assign(new Tape().load(inputs), { length: Infinity }));
  return demos.get(inputs)!;
}

function rewind(world: World, tape: Tape): void {
  const timeline = timelineOf(world);
  const clock = { ...world.clock };
  historyOf(world).undo();
  reapplyEdits(world);
  Object.assign(world.clock, clock);
  Object.assign(timeline, { steps: 0, rewinds: timeline.rewinds + 1, tape, random: seededRandom(world.seed) });
}

/** Puts the devices' state on the tape. After a seek back, the tape plays on until the user does something. */
function recordLive(world: World, tape: Tape, at: number): boolean {
  const values = takeLiveActions(world);
  if (at < tape.length && values.every(([, value]) => value === 0)) return false;
  for (const [name, value] of values) {
    // Steps that a seek skipped had no input.
    if (at > tape.length) tape.record(name, tape.length, 0);
    tape.record(name, at, value);
  }
  tape.length = at + 1;
  return true;
}

export const hasSteps = (world: World): boolean =>
  world.game.systems.some((system) => "step" in system) || world.query(Chase).length > 0;

export function stepSystem(world: World, seconds: number): void {
  if (!hasSteps(world)) return;
  const { clock } = world;
  const timeline = timelineOf(world);
  const { time } = clock;
  const liveFrom = stepsAt(clock.paused || playingReel(world) ? time : time - seconds * clock.speed);
  const tooLong = stepsAt(time) - liveFrom > 3600 * LONGEST_REPLAY_HOURS * STEPS_PER_SECOND;
  if (tooLong || liveFrom > timeline.furthest + LONGEST_SEEK_SECONDS * STEPS_PER_SECOND) {
    clock.time = timeline.steps / STEPS_PER_SECOND;
    if (tooLong) throw new Error(`A game can run at most ${LONGEST_REPLAY_HOURS} hours in one frame.`);
    throw new Error(`A game can skip ahead by at most ${LONGEST_SEEK_SECONDS} seconds.`);
  }
  const tape = tapeInUse(world);
  if (liveFrom < timeline.steps || tape !== timeline.tape) rewind(world, tape);
  if (playingReel(world)) inputOf(world).struck.clear();
  if (timeline.steps < stepsAt(time)) unsmooth(world);
  try {
    while (timeline.steps < stepsAt(time)) {
      timeline.replaying = timeline.steps < liveFrom || !recordLive(world, tape, timeline.steps);
      step(world);
      timeline.furthest = Math.max(timeline.furthest, timeline.steps);
    }
  } finally {
    timeline.replaying = false;
    clock.time = time;
  }
}
