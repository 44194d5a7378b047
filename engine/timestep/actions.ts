// Named actions: sampled from the devices for the input log, and read from the log by a game's rules.

import { unknownName } from "../core/validation.ts";
import type { World } from "../core/world.ts";
import { buttonControl, MAX_LOOK } from "../input/controls.ts";
import { clearEvents, gameInputOf } from "../input/game-input.ts";
import { inputOf } from "../input/input.ts";
import { CONFIRM, hasMenuInput, MENU_CONTROLS, openMenu, takeLiveMenu } from "./menu.ts";
import { takeLivePointer } from "./pointer-ray.ts";
import { stepStateOf } from "./state.ts";

/** Presses one notch in every second step, so that `pressed` sees each. */
function turnWheel(world: World): void {
  const input = gameInputOf(world);
  if (input.wheel === 0 || stepStateOf(world).steps % 2) return;
  inputOf(world).pressed.add(input.wheel > 0 ? "WheelUp" : "WheelDown");
  input.wheel -= Math.sign(input.wheel);
}

/** Returns the function that gives a control's value for the actions in this step. */
function sampleControls(world: World): (control: string) => number {
  const { held, pressed, analog } = inputOf(world);
  const { motion, consumed } = gameInputOf(world);
  const valueOf = (name: string) =>
    held.has(name) || pressed.has(name) ? 1 : Math.min(MAX_LOOK, (analog.get(name) ?? 0) + (motion.get(name) ?? 0));
  const inMenu = openMenu(world) !== undefined;
  for (const name of CONFIRM) {
    if (inMenu && valueOf(name) > 0) consumed.add(name);
    else if (valueOf(name) === 0 || pressed.has(name)) consumed.delete(name);
  }
  return (name) => (consumed.has(name) || (inMenu && MENU_CONTROLS.has(name)) ? 0 : valueOf(name));
}

/** Samples each channel of the log from the devices. A press that has already been released counts once. */
export function takeLiveInput(world: World, inReplay: boolean): [channel: string, value: number][] {
  turnWheel(world);
  takeLivePointer(world);
  const valueOf = sampleControls(world);
  const greatest = (controls: readonly string[]) => Math.max(0, ...controls.map(valueOf));
  const values = Object.entries(inputOf(world).actions).map(([name, { positive, negative = [] }]): [string, number] => {
    const value = greatest([...positive, buttonControl(name)]) - greatest(negative);
    // Hundredths keep a log short, and adding 0 turns -0 into 0.
    return [name, Math.round(value * 100) / 100 + 0];
  });
  values.push(...takeLiveMenu(world, inReplay));
  clearEvents(world);
  return values;
}

/** Whether the player has just used a menu, or an action that works while paused. */
export function asksToResume(world: World): boolean {
  const { actions, pressed } = inputOf(world);
  const isUsed = ([name, { whilePaused, positive, negative = [] }]: [string, (typeof actions)[string]]) =>
    whilePaused && [...positive, ...negative, buttonControl(name)].some((control) => pressed.has(control));
  return Object.entries(actions).some(isUsed) || hasMenuInput(world);
}

function valueOf(world: World, name: string, stepsAgo: number): number {
  const { actions } = inputOf(world);
  if (!Object.hasOwn(actions, name)) throw new Error(unknownName("action", name, Object.keys(actions)));
  const { log, steps } = stepStateOf(world);
  return log.read(name, steps - 1 - stepsAgo);
}

/** The value of one of the level's actions in this step, from -1 to 1. Only a Look control can take it further. */
export const action = (world: World, name: string): number => valueOf(world, name, 0);

/** Whether the action began in this step. */
export const pressed = (world: World, name: string): boolean =>
  valueOf(world, name, 0) !== 0 && valueOf(world, name, 1) === 0;
