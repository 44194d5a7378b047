// Scene time. It is an input: live, paused, or set by whoever steps it.

import { component } from "./component.ts";
import { field } from "./fields.ts";

/** Declared like a component so that `clock.paused` is a property path like any other. */
export const Clock = component("clock", "Scene time.", {
  time: field.number(0, "The scene's time.", { min: 0, unit: "s" }),
  paused: field.toggle(false, "Holds scene time. Cameras still move."),
  speed: field.number(1, "Scene seconds per real second.", { min: 0, max: 100, range: [0, 4] }),
});

export interface ClockState {
  time: number;
  paused: boolean;
  speed: number;
}

export interface RunningClock extends ClockState {
  /** Lets real time pass, which is not a change that anyone made. */
  tick(realSeconds: number): void;
}

/** A clock that is written and copied as plain data, and calls `changing` just before a field takes a new value. */
export function createClock(changing: () => void): RunningClock {
  const state: ClockState = { ...Clock.defaults };
  const tick = (realSeconds: number) => (state.time += state.paused ? 0 : realSeconds * state.speed);
  const clock = Object.defineProperty({}, "tick", { value: tick });
  for (const key of Object.keys(state) as (keyof ClockState)[]) {
    const set = (value: never) => {
      if (value !== state[key]) changing();
      state[key] = value;
    };
    Object.defineProperty(clock, key, { enumerable: true, get: () => state[key], set });
  }
  return clock as RunningClock;
}
