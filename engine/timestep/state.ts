// The state of the fixed step: how many steps have run, and their input log and random numbers.

import { nthRandom } from "../core/random.ts";
import { perWorld, type World } from "../core/world.ts";
import { playedLog, STEPS_PER_SECOND } from "../input/input-log.ts";

/** Steps run until they reach or pass the clock. The margin absorbs rounding in summed frame times. */
export const stepsAt = (time: number): number => Math.max(0, Math.ceil(time * STEPS_PER_SECOND - 1e-6));

export const stepStateOf = perWorld((world) => ({
  /** Steps begun since time 0. */
  steps: 0,
  furthest: 0,
  /** Rises each time that the world goes back to time 0, or to a checkpoint. */
  rewinds: 0,
  log: playedLog(world),
  stepping: false,
  replaying: false,
}));

/** Where the clock is within the last step, from 0 to 1. */
export const stepFraction = (world: World): number =>
  Math.min(1, world.clock.time * STEPS_PER_SECOND - stepStateOf(world).steps + 1);

/** A copy of some state. `restore` may be called any number of times. */
export interface Saved<State> {
  bytes: number;
  restore(): State;
}

/** How to keep state that is not plain data. */
export interface SaveStrategy<State> {
  save(state: State): Saved<State>;
  dispose?(state: State): void;
}

function saveData<State>(state: State): Saved<State> {
  const copy = structuredClone(state);
  return { bytes: 0, restore: () => structuredClone(copy) };
}

const runStatesOf = perWorld(() => new Map<SaveStrategy<unknown>, unknown>());

/** Like `perWorld`, for state that the steps build up. A rewind resets it, and a checkpoint saves it. */
export function perRun<State>(
  create: () => State,
  strategy: SaveStrategy<State> = { save: saveData },
): (world: World) => State {
  return (world) => {
    const states = runStatesOf(world);
    if (!states.has(strategy)) states.set(strategy, create());
    return states.get(strategy) as State;
  };
}

export type SavedRunStates = Saved<Map<SaveStrategy<unknown>, unknown>>;

export function saveRunStates(world: World): SavedRunStates {
  const saved = [...runStatesOf(world)].map(([strategy, state]) => ({ strategy, copy: strategy.save(state) }));
  return {
    bytes: saved.reduce((sum, { copy }) => sum + copy.bytes, 0),
    restore: () => new Map(saved.map(({ strategy, copy }) => [strategy, copy.restore()])),
  };
}

/** Puts back saved states, or with none starts them all again. */
export function resetRunStates(world: World, saved?: SavedRunStates): void {
  const states = runStatesOf(world);
  for (const [strategy, state] of states) strategy.dispose?.(state);
  states.clear();
  for (const [strategy, state] of saved?.restore() ?? []) states.set(strategy, state);
}

const drawsOf = perRun(() => ({ count: 0 }));

/** A number from 0 up to 1, for `step` systems. The level's `seed` decides the sequence, so replays agree. */
export const random = (world: World): number => nthRandom(world.seed, drawsOf(world).count++);

/** Whether this step is being replayed, for a seek or a recording. Check it before acting outside the world. */
export const isReplaying = (world: World): boolean => stepStateOf(world).replaying;
