// The input that only games read: relative motion, the pointer's place, and what the pointer did to a menu.

import type { Vec3 } from "../core/fields.ts";
import { perWorld, type World } from "../core/world.ts";
import { LOOKS } from "./controls.ts";
import { inputOf, isBound, type Action, type Input } from "./input.ts";

/** Fractions of a canvas of that size from its top left, or a point in the world. */
export type PointerPlace = { x: number; y: number; width: number; height: number } | { target: Vec3 };

interface GameInput {
  /** How far each Look control has moved since the last step. */
  motion: Map<string, number>;
  /** Notches of the wheel that no step has seen yet. Up is positive. */
  wheel: number;
  /** Undefined stands for the middle of the view. */
  pointer?: PointerPlace;
  /** Where a button went down since the last step. The pointer may have moved on by then. */
  pressedAt?: PointerPlace;
  /** The index of the menu item that the pointer has moved over since the last step, and of the one that it clicked. */
  hovered?: number;
  clicked?: number;
  /** Controls that chose a menu's item. Actions ignore them until they are let go. */
  consumed: Set<string>;
  /** The way that a stick last pushed a menu: -1, 0 or 1. */
  tilt: number;
  /** A drag as a virtual stick: its centre and radius in pixels, and its deflection. */
  stick?: { x: number; y: number; radius: number; right: number; down: number };
}

export const gameInputOf = perWorld((): GameInput => ({ motion: new Map(), wheel: 0, consumed: new Set(), tilt: 0 }));

export const usesLook = (input: Pick<Input, "actions">): boolean => LOOKS.some((name) => isBound(input, name));

export const isLookAction = (action: Action): boolean => usesLook({ actions: { action } });

/** Records where a pointer is on the canvas. Under mouse look it stays in the middle. */
export function placePointer(world: World, canvas: HTMLCanvasElement, { offsetX, offsetY }: PointerEvent): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  const place = { x: offsetX / width, y: offsetY / height, width, height };
  gameInputOf(world).pointer = usesLook(inputOf(world)) ? undefined : place;
}

/** Both are in steps' worth of a stick at full deflection. */
export function addLook({ motion }: GameInput, right: number, down: number): void {
  [-right, right, -down, down].forEach((amount, way) => {
    if (amount > 0) motion.set(LOOKS[way], (motion.get(LOOKS[way]) ?? 0) + amount);
  });
}

/** Forgets what has happened since the last step. What is held stays held. */
export function clearEvents(world: World): void {
  inputOf(world).pressed.clear();
  const input = gameInputOf(world);
  input.motion.clear();
  input.pressedAt = input.hovered = input.clicked = undefined;
}

/** Gives the next level the devices as they are, so that a held key stays held. */
export function carryInput(from: World, to: World): void {
  const { device, held, analog } = inputOf(from);
  const { pointer, consumed, tilt, stick } = gameInputOf(from);
  Object.assign(inputOf(to), { device, held, analog });
  Object.assign(gameInputOf(to), { pointer, consumed, tilt, stick });
}
