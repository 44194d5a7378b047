// Named actions: from the controls that are down, onto the log, and from there to the rules.

import { Controls } from "../components/controls.ts";
import { unknownName } from "../core/validation.ts";
import type { World } from "../core/world.ts";
import { inputOf, zeroGesture, type Input } from "../input/input.ts";
import { controlledCamera } from "../controls/controls.ts";
import { stepStateOf } from "../timestep/state.ts";

/** The control that an action's on-screen button holds down. */
export const buttonControl = (action: string): string => `Button:${action}`;

function strongest({ held, pressed, analog }: Input, controls: readonly string[]): number {
  return Math.max(0, ...controls.map((name) => (held.has(name) || pressed.has(name) ? 1 : (analog.get(name) ?? 0))));
}

/** Each action's value from the devices now. A press that is already over counts once. */
export function takeLiveActions(world: World): [action: string, value: number][] {
  const input = inputOf(world);
  const values = Object.entries(input.actions).map(([name, { positive, negative = [] }]): [string, number] => {
    const value = strongest(input, [...positive, buttonControl(name)]) - strongest(input, negative);
    // Hundredths keep a log short, and adding 0 turns -0 into 0.
    return [name, Math.round(value * 100) / 100 + 0];
  });
  input.pressed.clear();
  return values;
}

/** While a game runs, movement keys and drags are its own, unless the user has chosen to steer the camera. */
export function inputSystem(world: World): void {
  const input = inputOf(world);
  if (world.clock.paused) input.pressed.clear();
  const camera = controlledCamera(world);
  const mode = camera === undefined ? "auto" : world.get(camera, Controls).mode;
  input.capturedByGame = Object.keys(input.actions).length > 0 && !world.clock.paused && mode !== "fly";
  if (input.capturedByGame && mode === "auto")
    Object.assign(input, { gesture: zeroGesture(), objectGesture: zeroGesture() });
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
