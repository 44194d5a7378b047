// Decides whether movement keys and drags go to the game or to the camera controls.

import { Controls } from "../components/controls.ts";
import { controlledCamera } from "../controls/controls.ts";
import type { World } from "../core/world.ts";
import { clearGestures, inputOf, isBound, isFlyKey } from "../input/input.ts";
import { uses } from "./uses.ts";

export const takesGameInput = (world: World): boolean =>
  Object.keys(inputOf(world).actions).length > 0 || uses(world, "Menu");

/** Whether a key, by its `code`, works one of the game's actions or flies the camera. */
export const takesKey = (world: World, code: string): boolean =>
  isBound(inputOf(world), code) || (isFlyKey(code) && controlledCamera(world) !== undefined);

const loadGamepads = () => import("../input/gamepad.ts");
export const requestGamepads = (world: World) =>
  takesGameInput(world) ? world.assets.module(loadGamepads) : undefined;

/** A running game gets them, unless the user has chosen a camera mode. */
export function inputSystem(world: World): void {
  const input = inputOf(world);
  const camera = controlledCamera(world);
  const mode = camera === undefined ? "auto" : world.get(camera, Controls).mode;
  input.capturedByGame = takesGameInput(world) && !world.clock.paused && mode !== "fly";
  if (input.capturedByGame && mode === "auto") clearGestures(world);
}
