// Scene time. It runs with real time, is paused, or is set directly by a seek or a recording.

import { component } from "./component.ts";
import { field } from "./fields.ts";

/** Declared like a component so that `clock.paused` is a property path like any other. */
export const Clock = component("clock", "Scene time.", {
  time: field.number(0, "The scene's time.", { min: 0, unit: "s" }),
  paused: field.toggle(false, "Holds scene time. Cameras still move."),
  speed: field.number(1, "Scene seconds per real second.", { min: 0, max: 100, range: [0, 4] }),
});

export type ClockState = { -readonly [Key in keyof typeof Clock.defaults]: (typeof Clock.defaults)[Key] };

export interface RunningClock extends ClockState {
  /** Advances by real time. Unlike setting `time`, it does not wake the frame loop. */
  tick(realSeconds: number): void;
}

/** One NaN would stay in the clock for good, and a game would step toward an infinite time forever. */
export function checkTime(what: string, value: number): void {
  if (!(Number.isFinite(value) && value >= 0))
    throw new RangeError(`${what} must be a finite number, 0 or more, not the ${typeof value} ${value}.`);
}

/** A clock that is written and copied as plain data, and calls `beforeChange` just before a field takes a new value. */
export function createClock(beforeChange: () => void): RunningClock {
  const state: ClockState = { ...Clock.defaults };
  const tick = (realSeconds: number) => {
    checkTime("A frame's length", realSeconds);
    const time = state.time + (state.paused ? 0 : realSeconds * state.speed);
    checkTime("clock.time", time);
    state.time = time;
  };
  const clock = Object.defineProperty({}, "tick", { value: tick });
  for (const key of Object.keys(state) as (keyof ClockState)[]) {
    const set = (value: never) => {
      if (key !== "paused") checkTime(`clock.${key}`, value);
      if (value !== state[key]) beforeChange();
      state[key] = value;
    };
    Object.defineProperty(clock, key, { enumerable: true, get: () => state[key], set });
  }
  return clock as RunningClock;
}
