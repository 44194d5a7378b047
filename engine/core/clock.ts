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

export function tick(clock: ClockState, realSeconds: number): void {
  if (!clock.paused) clock.time += realSeconds * clock.speed;
}
