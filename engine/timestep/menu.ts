// Menus on the fixed step. The log holds which item was selected and chosen, whatever the device or the layout.

import { Menu } from "../components/menu.ts";
import type { Entity } from "../core/store.ts";
import { perWorld, type World } from "../core/world.ts";
import { DRAGS, LOOKS, MOUSE_BUTTONS } from "../input/controls.ts";
import { gameInputOf } from "../input/game-input.ts";
import { inputOf } from "../input/input.ts";
import { stepStateOf } from "./state.ts";

/** Each holds an item's index plus 1 for one step. */
const [SELECTED, CHOSEN] = ["@menu.selected", "@menu.chosen"];

const PREVIOUS = ["ArrowUp", "KeyW"];
const NEXT = ["ArrowDown", "KeyS"];
export const CONFIRM = ["Enter", "NumpadEnter", "Space", "PadA"];
const NAVIGATION = [...PREVIOUS, ...NEXT, ...CONFIRM, "PadUp", "PadDown"];
/** What an open menu keeps from the actions. */
export const MENU_CONTROLS = new Set([...NAVIGATION, "Pointer", ...MOUSE_BUTTONS, ...LOOKS, ...DRAGS]);

const choiceOf = perWorld(() => ({ choice: undefined as { menu: Entity; item: string } | undefined }));

/** The menu that shows and takes input. */
export const openMenu = (world: World): Entity | undefined =>
  world.query(Menu).findLast((menu) => world.get(menu, Menu).open);

export const hasMenuInput = (world: World): boolean =>
  openMenu(world) !== undefined &&
  (gameInputOf(world).clicked !== undefined || NAVIGATION.some((name) => inputOf(world).pressed.has(name)));

/** How many items the keys, the stick and the D-pad move the selection by. */
function takeMove(world: World): number {
  const { pressed, analog } = inputOf(world);
  const input = gameInputOf(world);
  const pushed = (name: string) => Number(pressed.has(name) || (analog.get(name) ?? 0) > 0.5);
  const typed = (names: string[]) => Number(names.some((name) => pressed.has(name)));
  const before = input.tilt;
  input.tilt = pushed("PadDown") - pushed("PadUp");
  return typed(NEXT) - typed(PREVIOUS) + (input.tilt === before ? 0 : input.tilt);
}

/** Samples the devices for the log. Hovering is left out of a replay, since it would take over the run. */
export function takeLiveMenu(world: World, inReplay: boolean): [channel: string, value: number][] {
  const menu = openMenu(world);
  const move = takeMove(world);
  let [selected, chosen] = [0, 0];
  if (menu !== undefined) {
    const { items, selected: before } = world.get(menu, Menu);
    const { hovered, clicked } = gameInputOf(world);
    const from = Math.min(items.length - 1, inReplay ? before : (hovered ?? before));
    const index = clicked ?? (from + move + 2 * items.length) % Math.max(1, items.length);
    if (index !== before) selected = index + 1;
    if (clicked !== undefined || CONFIRM.some((name) => inputOf(world).pressed.has(name))) chosen = index + 1;
  }
  return [
    [SELECTED, selected],
    [CHOSEN, chosen],
  ];
}

/** Runs before the rules, so a menu that they open cannot take this step's choice as well. */
export function menuSystem(world: World): void {
  choiceOf(world).choice = undefined;
  const menu = openMenu(world);
  if (menu === undefined) return;
  const { log, steps } = stepStateOf(world);
  const { items } = world.get(menu, Menu);
  const [selected, chosen] = [SELECTED, CHOSEN].map((channel) => log.read(channel, steps - 1) - 1);
  if (selected in items) world.set(menu, Menu, { selected });
  if (chosen in items) choiceOf(world).choice = { menu, item: items[chosen] };
}

/** The label of the item that the player chose from a Menu in this step, if any. */
export function chosen(world: World, menu: Entity): string | undefined {
  const { choice } = choiceOf(world);
  return choice?.menu === menu ? choice.item : undefined;
}
