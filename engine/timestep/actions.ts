// Named actions: sampled from the devices for the input log, and read from the log by a game's rules.

import { unknownName } from "../core/validation.ts";
import type { World } from "../core/world.ts";
import { buttonControl } from "../input/controls.ts";
import { inputOf, type Input } from "../input/input.ts";
import { stepStateOf } from "./state.ts";

function maxValue({ held, pressed, analog }: Input, controls: readonly string[]): number {
  return Math.max(0, ...controls.map((name) => (held.has(name) || pressed.has(name) ? 1 : (analog.get(name) ?? 0))));
}

/** Samples each action from the devices. A press that has already been released counts once. */
export function takeLiveActions(world: World): [action: string, value: number][] {
  const input = inputOf(world);
  const values = Object.entries(input.actions).map(([name, { positive, negative = [] }]): [string, number] => {
    const value = maxValue(input, [...positive, buttonControl(name)]) - maxValue(input, negative);
    // Hundredths keep a log short, and adding 0 turns -0 into 0.
    return [name, Math.round(value * 100) / 100 + 0];
  });
  input.pressed.clear();
  return values;
}

function valueOf(world: World, name: string, stepsAgo: number): number {
  const { actions } = inputOf(world);
  if (!Object.hasOwn(actions, name)) throw new Error(unknownName("action", name, Object.keys(actions)));
  const { log, steps } = stepStateOf(world);
  return log.read(name, steps - 1 - stepsAgo);
}

/** The value of one of the level's actions in this step, from -1 to 1. A key gives a whole number. */
export const action = (world: World, name: string): number => valueOf(world, name, 0);

/** Whether the action began in this step. */
export const pressed = (world: World, name: string): boolean =>
  valueOf(world, name, 0) !== 0 && valueOf(world, name, 1) === 0;
