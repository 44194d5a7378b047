// The state of the fixed step: how many steps have run, and their input log and random numbers.

import { seededRandom } from "../core/random.ts";
import { perWorld, type World } from "../core/world.ts";
import { playedLog, STEPS_PER_SECOND } from "../input/input-log.ts";

/** Steps run until they reach or pass the clock. The margin absorbs rounding in summed frame times. */
export const stepsAt = (time: number): number => Math.max(0, Math.ceil(time * STEPS_PER_SECOND - 1e-6));

export const stepStateOf = perWorld((world) => ({
  /** Steps begun since time 0. */
  steps: 0,
  furthest: 0,
  /** Rises each time that the world goes back to time 0. */
  rewinds: 0,
  log: playedLog(world),
  stepping: false,
  replaying: false,
  random: seededRandom(world.seed),
}));

/** Where the clock is within the last step, from 0 to 1. */
export const stepFraction = (world: World): number =>
  Math.min(1, world.clock.time * STEPS_PER_SECOND - stepStateOf(world).steps + 1);

/** Like `perWorld`, for state that the steps build up. It is reset on a rewind. */
export function perRun<State>(create: () => State): (world: World) => State {
  const held = perWorld(() => ({ rewinds: 0, state: create() }));
  return (world) => {
    const [run, { rewinds }] = [held(world), stepStateOf(world)];
    if (run.rewinds !== rewinds) Object.assign(run, { rewinds, state: create() });
    return run.state;
  };
}

/** A number from 0 up to 1, for `step` systems. The level's `seed` decides the sequence, so replays agree. */
export const random = (world: World): number => stepStateOf(world).random();

/** Whether this step is being replayed, for a seek or a recording. Check it before acting outside the world. */
export const isReplaying = (world: World): boolean => stepStateOf(world).replaying;
