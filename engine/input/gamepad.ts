// Gamepads send no events, so each live frame reads them.

import { PAD_AXES, PAD_BUTTONS } from "./controls.ts";
import type { Input } from "./input.ts";

/** Stick deflections below this are drift. */
const DEAD_ZONE = 0.15;

/** Returns whether a gamepad is connected, and so needs polling at the full frame rate. */
export function pollGamepads(input: Input): boolean {
  const { analog } = input;
  const before = new Map(analog);
  for (const control of [...PAD_BUTTONS, ...PAD_AXES]) analog.delete(control);
  const push = (control: string | undefined, amount: number) => {
    if (!control || amount <= DEAD_ZONE) return;
    analog.set(control, Math.max(analog.get(control) ?? 0, (amount - DEAD_ZONE) / (1 - DEAD_ZONE)));
    // Latched, since several frames may pass between steps.
    if (amount === 1 && before.get(control) !== 1) input.pressed.add(control);
    input.device = "gamepad";
  };
  // Browsers offer gamepads only to secure pages.
  const pads = navigator.getGamepads?.() ?? [];
  for (const pad of pads) {
    pad?.buttons.forEach(({ value }, index) => push(PAD_BUTTONS[index], value));
    pad?.axes.forEach((value, axis) => push(PAD_AXES[2 * axis + Number(value > 0)], Math.abs(value)));
  }
  return pads.some(Boolean);
}
