// Input state as plain data. Event listeners write it; systems read it, and consume the gestures.

import { perWorld, type World } from "../core/world.ts";

/** Distances are fractions of the canvas's shorter side, with x to the right and y up. Zooms are natural logarithms. */
export interface Gesture {
  turnX: number;
  turnY: number;
  moveX: number;
  moveY: number;
  zoom: number;
  /** Scales height alone. */
  stretch: number;
}

export const zeroGesture = (): Gesture => ({ turnX: 0, turnY: 0, moveX: 0, moveY: 0, zoom: 0, stretch: 0 });

export const isZeroGesture = (gesture: Gesture): boolean => Object.values(gesture).every((amount) => amount === 0);

/** A name that the rules read, and the controls that push it toward 1 and -1. */
export interface Action {
  help: string;
  positive: readonly string[];
  negative?: readonly string[];
  /** The label of a button that touch screens show for it. */
  button?: string;
  /** It ends a pause, and counts in the step that follows. */
  whilePaused?: boolean;
}

export interface Input {
  actions: Readonly<Record<string, Action>>;
  /** What the player last used. */
  device: "keyboard" | "touch" | "gamepad";
  /** A game has the movement keys, so they do not fly the camera. */
  capturedByGame: boolean;
  /** The `code` of each key that is down, so movement goes by position on any layout. */
  held: Set<string>;
  /** The controls that went down since the last step, even if they are up again. */
  pressed: Set<string>;
  /** How far sticks and drags are pushed each way, from 0 to 1. */
  analog: Map<string, number>;
  /** Accumulated since the last frame. `Controls.drag` says whether it moves the camera or the object. */
  gesture: Gesture;
  /** Likewise, but always for the object. */
  objectGesture: Gesture;
  /** An on-screen stick: right, up and forward, each from -1 to 1. */
  stick: [number, number, number];
}

export const inputOf = perWorld((): Input => ({
  actions: {},
  device: globalThis.matchMedia?.("(pointer: coarse)").matches ? "touch" : "keyboard",
  capturedByGame: false,
  held: new Set(),
  pressed: new Set(),
  analog: new Map(),
  gesture: zeroGesture(),
  objectGesture: zeroGesture(),
  stick: [0, 0, 0],
}));

export function clearGestures(world: World): void {
  Object.assign(inputOf(world), { gesture: zeroGesture(), objectGesture: zeroGesture() });
}

export function press({ held, pressed }: Input, control: string): void {
  if (!held.has(control)) pressed.add(control);
  held.add(control);
}

/** Whether one of the level's actions uses a control. */
export const isBound = ({ actions }: Pick<Input, "actions">, control: string): boolean =>
  Object.values(actions).some(({ positive, negative }) => positive.includes(control) || negative?.includes(control));

/** Right and left, up and down, forward and back. */
const FLY_KEYS = [
  ["KeyD", "ArrowRight"],
  ["KeyA", "ArrowLeft"],
  ["KeyE", "PageUp"],
  ["KeyQ", "PageDown"],
  ["KeyW", "ArrowUp"],
  ["KeyS", "ArrowDown"],
];

export const isFlyKey = (code: string): boolean => FLY_KEYS.flat().includes(code);

/** The direction to fly in, as right, up and forward. Its length is at most 1. */
export function flyInput({ held, stick, capturedByGame }: Input): number[] {
  if (capturedByGame) return [0, 0, 0];
  const down = FLY_KEYS.map((codes) => Number(codes.some((code) => held.has(code))));
  const direction = stick.map((amount, axis) => down[2 * axis] - down[2 * axis + 1] + amount);
  const length = Math.max(1, Math.hypot(...direction));
  return direction.map((amount) => amount / length);
}
