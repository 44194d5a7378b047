// Drags as a game's controls. One is a virtual stick, centred where it began. In a level with Look controls the stick is
// for a finger on the left half of the canvas, and any other finger looks around.

import type { World } from "../core/world.ts";
import { DRAGS } from "./controls.ts";
import { addLook, gameInputOf, placePointer, usesLook } from "./game-input.ts";
import { STEPS_PER_SECOND } from "./input-log.ts";
import { inputOf, isBound, press } from "./input.ts";

/** The stick's radius, as a fraction of the canvas's shorter side. */
const STICK_RADIUS = 0.17;
/** Pixels that a second finger moves before it takes the stick. One that only rests on the screen does not. */
const TAKEOVER_PIXELS = 8;

interface Drag {
  looks: boolean;
  moved: boolean;
  start: [x: number, y: number];
  now: [x: number, y: number];
}

export function listenToDrags(canvas: HTMLCanvasElement, world: () => World, signal: AbortSignal): void {
  /** Oldest first. */
  const drags = new Map<number, Drag>();
  const shorterSide = () => Math.min(canvas.clientWidth, canvas.clientHeight);

  function updateStick() {
    const sticks = [...drags.values()].filter(({ looks }) => !looks);
    const drag = sticks.findLast(({ moved }) => moved) ?? sticks.at(0);
    const radius = STICK_RADIUS * shorterSide();
    const [right, down] = [0, 1].map((axis) =>
      drag ? Math.max(-1, Math.min(1, (drag.now[axis] - drag.start[axis]) / radius)) : 0,
    );
    gameInputOf(world()).stick = drag && { x: drag.start[0], y: drag.start[1], radius, right, down };
    [-right, right, -down, down].forEach((amount, way) => inputOf(world()).analog.set(DRAGS[way], Math.max(0, amount)));
  }

  function down(event: PointerEvent) {
    const input = inputOf(world());
    const byMouse = event.pointerType === "mouse";
    if (event.button !== 0 || (byMouse && usesLook(input))) return;
    const hasStick = DRAGS.some((name) => isBound(input, name));
    const looks = usesLook(input) && (!hasStick || event.offsetX > canvas.clientWidth / 2);
    const start: Drag["start"] = [event.offsetX, event.offsetY];
    drags.set(event.pointerId, { looks, moved: false, start, now: start });
    updateStick();
    if (byMouse) return;
    input.device = event.pointerType === "touch" ? "touch" : "keyboard";
    placePointer(world(), canvas, event);
    gameInputOf(world()).pressedAt = gameInputOf(world()).pointer;
    press(input, "Pointer");
  }

  function move(event: PointerEvent) {
    const drag = drags.get(event.pointerId);
    if (!drag) return;
    const { offsetX: x, offsetY: y } = event;
    // A swipe across the shorter side is worth a second of a stick at full deflection.
    const gain = STEPS_PER_SECOND / shorterSide();
    if (drag.looks) addLook(gameInputOf(world()), gain * (x - drag.now[0]), gain * (y - drag.now[1]));
    drag.now = [x, y];
    drag.moved ||= Math.hypot(x - drag.start[0], y - drag.start[1]) > TAKEOVER_PIXELS;
    placePointer(world(), canvas, event);
    updateStick();
  }

  function end({ pointerId }: PointerEvent) {
    if (!drags.delete(pointerId)) return;
    if (drags.size === 0) inputOf(world()).held.delete("Pointer");
    updateStick();
  }

  canvas.addEventListener("pointerdown", down, { signal });
  canvas.addEventListener("pointermove", move, { signal });
  for (const type of ["pointerup", "pointercancel"] as const) canvas.addEventListener(type, end, { signal });
}
