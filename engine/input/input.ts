// What the user is doing, as plain data. Listeners fill it in; systems read it, and use up the gestures.

import { perWorld } from "../core/world.ts";

/** Distances are in shorter sides of the canvas, with x to the right and y up. Zooms are natural logarithms. */
export interface Gesture {
  turnX: number;
  turnY: number;
  moveX: number;
  moveY: number;
  zoom: number;
  /** Scales height alone. */
  stretch: number;
}

export const stillGesture = (): Gesture => ({ turnX: 0, turnY: 0, moveX: 0, moveY: 0, zoom: 0, stretch: 0 });

export const isStill = (gesture: Gesture): boolean => Object.values(gesture).every((amount) => amount === 0);

export interface Input {
  /** The `code` of each key that is down, so movement goes by position on any layout. */
  held: Set<string>;
  /** Since the last frame, for whatever the Object / Camera switch says. */
  gesture: Gesture;
  /** The same, for the object whatever the switch says. */
  objectGesture: Gesture;
  /** An on-screen stick: right, up and forward, each from -1 to 1. */
  stick: [number, number, number];
}

export const inputOf = perWorld((): Input => ({
  held: new Set(),
  gesture: stillGesture(),
  objectGesture: stillGesture(),
  stick: [0, 0, 0],
}));

/** The keys that fly: those for the positive and the negative way along right, up and forward. */
const FLY_KEYS = [
  [
    ["KeyD", "ArrowRight"],
    ["KeyA", "ArrowLeft"],
  ],
  [
    ["KeyE", "PageUp"],
    ["KeyQ", "PageDown"],
  ],
  [
    ["KeyW", "ArrowUp"],
    ["KeyS", "ArrowDown"],
  ],
];

export const isFlyKey = (code: string): boolean => FLY_KEYS.flat(2).includes(code);

/** Right, up and forward, no longer than 1. */
export function flyWish({ held, stick }: Input): number[] {
  const down = (codes: string[]) => Number(codes.some((code) => held.has(code)));
  const wish = FLY_KEYS.map(([more, less], axis) => down(more) - down(less) + stick[axis]);
  const length = Math.max(1, Math.hypot(...wish));
  return wish.map((amount) => amount / length);
}

export const isBoosting = ({ held }: Input): boolean => held.has("ShiftLeft") || held.has("ShiftRight");
