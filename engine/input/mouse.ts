// The mouse as a game's controls: its buttons, its wheel, and its motion under pointer lock.

import type { World } from "../core/world.ts";
import { MOUSE_BUTTONS } from "./controls.ts";
import { addLook, gameInputOf, placePointer, usesLook } from "./game-input.ts";
import { inputOf, isBound, press } from "./input.ts";
import { wheelPixels } from "./pointer.ts";

/** Motion in one step that counts as 1. A game that turns 180° a second at 1 turns 0.15° a pixel. */
const PIXELS_PER_STEP = 20;
const PIXELS_PER_NOTCH = 100;
/** Wheels differ in how far a notch scrolls, so the first event after this long a rest is always one. */
const WHEEL_REST_MS = 120;
const MAX_WAITING_NOTCHES = 5;

/**
 * Returns the function to call in each frame with whether the game is being played. That function returns whether
 * mouse look is waiting for a click.
 */
export function listenToMouse(
  canvas: HTMLCanvasElement,
  world: () => World,
  signal: AbortSignal,
): (playing: boolean) => boolean {
  let wanted: boolean | undefined;
  /** The browser refused the lock, as a sandboxed frame does. Dragging then looks around. */
  let refused = false;
  /** The buttons that took the lock, which are not the game's. */
  let ignored = 0;
  const wheel = { pixels: 0, time: -Infinity };
  const isLocked = () => document.pointerLockElement === canvas;
  const lock = async () => canvas.requestPointerLock();

  function setButtons({ buttons }: PointerEvent) {
    const input = inputOf(world());
    ignored &= buttons;
    MOUSE_BUTTONS.forEach((name, bit) => {
      for (const control of bit === 0 ? [name, "Pointer"] : [name]) {
        if (!(buttons & ~ignored & (1 << bit))) input.held.delete(control);
        else if (!input.held.has(control)) {
          press(input, control);
          gameInputOf(world()).pressedAt = gameInputOf(world()).pointer;
        }
      }
    });
  }

  function pointerEvent(event: PointerEvent) {
    if (event.pointerType !== "mouse") return;
    const input = gameInputOf(world());
    if (event.type === "pointerdown") {
      inputOf(world()).device = "keyboard";
      if (wanted && !isLocked()) {
        if (!refused) ignored = event.buttons;
        lock().catch(() => (refused = true));
      }
    }
    placePointer(world(), canvas, event);
    // A second button sends a move, not a down or an up. A plain move has a `button` of -1.
    if (event.button >= 0 || event.buttons === 0) setButtons(event);
    if (event.type === "pointermove" && wanted && (isLocked() || event.buttons))
      addLook(input, event.movementX / PIXELS_PER_STEP, event.movementY / PIXELS_PER_STEP);
  }

  function wheelEvent(event: WheelEvent) {
    const pixels = -wheelPixels(event);
    const rested = event.timeStamp - wheel.time > WHEEL_REST_MS;
    wheel.pixels = rested ? Math.sign(pixels) * Math.max(PIXELS_PER_NOTCH, Math.abs(pixels)) : wheel.pixels + pixels;
    wheel.time = event.timeStamp;
    const notches = Math.trunc(wheel.pixels / PIXELS_PER_NOTCH);
    wheel.pixels = rested ? 0 : wheel.pixels % PIXELS_PER_NOTCH;
    const input = gameInputOf(world());
    input.wheel = Math.max(-MAX_WAITING_NOTCHES, Math.min(MAX_WAITING_NOTCHES, input.wheel + notches));
  }

  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const)
    canvas.addEventListener(type, pointerEvent, { signal });
  canvas.addEventListener("wheel", wheelEvent, { signal, passive: true });
  // The side buttons would leave the page.
  const keepSideButton = (event: MouseEvent) =>
    event.button > 2 && isBound(inputOf(world()), MOUSE_BUTTONS[event.button]) && event.preventDefault();
  canvas.addEventListener("mouseup", keepSideButton, { signal });
  document.addEventListener("pointerlockchange", () => (refused = false), { signal });
  signal.addEventListener("abort", () => isLocked() && document.exitPointerLock());

  return (playing) => {
    const input = inputOf(world());
    const resumed = wanted === false;
    const before = wanted;
    wanted = usesLook(input) ? playing : undefined;
    // A page's own lock, in a level without mouse look, is left alone.
    if (before && !wanted && isLocked()) document.exitPointerLock();
    // The click or key that closed a menu or ended a pause is gesture enough.
    if (wanted && resumed && input.device === "keyboard") lock().catch(() => {});
    return !!wanted && !isLocked() && !refused && input.device === "keyboard";
  };
}
