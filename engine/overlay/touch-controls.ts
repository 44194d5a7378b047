// The action buttons and the virtual stick of a touch screen. They are the page's alone, and never recorded.

import type { World } from "../core/world.ts";
import { buttonControl, DRAGS } from "../input/controls.ts";
import { gameInputOf, usesLook } from "../input/game-input.ts";
import { inputOf, isBound, press, type Input } from "../input/input.ts";
import { element } from "./layer.ts";

/** From the right edge, in rows that fill from the bottom. */
const BUTTONS = `position:absolute;right:16px;bottom:max(88px,var(--hud-floor,0px) + 64px);max-width:45%;
  flex-flow:row-reverse wrap-reverse;gap:12px`;
const BUTTON = `min-width:64px;height:64px;border-radius:32px;border:1.5px solid #fff8;background:#0b142266;color:inherit;
  font:inherit;font-size:13px;pointer-events:auto;touch-action:none`;
const STICK = "position:absolute;box-sizing:border-box;border-radius:50%;translate:-50% -50%";
const RESTING_RADIUS = 48;

function buttonsFor(input: Input): HTMLElement[] {
  return Object.entries(input.actions).flatMap(([name, { button: label }]) => {
    if (label === undefined) return [];
    const button = element("button", BUTTON, label);
    button.dataset.action = name;
    button.onpointerdown = () => press(input, buttonControl(name));
    button.onpointerup = button.onpointerleave = () => input.held.delete(buttonControl(name));
    button.oncontextmenu = (event) => event.preventDefault();
    return [button];
  });
}

function showStick([base, knob]: HTMLElement[], world: World, height: number, shown: boolean): void {
  const input = inputOf(world);
  // Where half of the screen is for looking, a stick at rest shows which half is for moving.
  const resting = usesLook(input)
    ? { x: 36 + RESTING_RADIUS, y: height - 88 - RESTING_RADIUS, radius: RESTING_RADIUS, right: 0, down: 0 }
    : undefined;
  const stick = gameInputOf(world).stick ?? resting;
  base.hidden = knob.hidden = !stick || !shown || !DRAGS.some((name) => isBound(input, name));
  if (!stick || base.hidden) return;
  const circle = (x: number, y: number, width: number) =>
    `${STICK};left:${x}px;top:${y}px;width:${width}px;height:${width}px`;
  base.style.cssText = `${circle(stick.x, stick.y, 2 * stick.radius)};border:1.5px solid #fff6;background:#0b142233`;
  knob.style.cssText = `${circle(stick.x + stick.right * stick.radius, stick.y + stick.down * stick.radius, 40)};background:#fff6`;
}

/** Returns the function that updates them. `height` is the layer's. */
export function createTouchControls(layer: HTMLElement): (world: World, height: number, takesInput: boolean) => void {
  const buttons = element("div", BUTTONS);
  const stick = [element("div", ""), element("div", "")];
  let shown: Input | undefined;
  layer.append(buttons, ...stick);
  return (world, height, takesInput) => {
    const input = inputOf(world);
    const usable = input.device === "touch" && takesInput;
    // A button that is hidden or replaced under a finger may never hear it lift.
    if (!usable || shown !== input) for (const name in input.actions) input.held.delete(buttonControl(name));
    if (shown !== input) buttons.replaceChildren(...buttonsFor((shown = input)));
    for (const button of buttons.children as Iterable<HTMLElement>)
      button.hidden = world.clock.paused && !input.actions[button.dataset.action!].whilePaused;
    buttons.style.display = usable ? "flex" : "none";
    showStick(stick, world, height, usable && input.capturedByGame);
  };
}
