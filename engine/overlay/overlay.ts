// What is laid over the canvas. Its code loads only for a game, or a level that has text to show.

import { Hud } from "../components/hud.ts";
import type { World } from "../core/world.ts";
import { inputOf } from "../input/input.ts";

const loadHud = () => import("./hud.ts");

export function requestOverlay(world: World) {
  const isGame = world.game.systems.length > 0 || Object.keys(inputOf(world).actions).length > 0;
  return isGame || world.query(Hud).length > 0 ? world.assets.module(loadHud) : undefined;
}

/** Returns the function that updates the overlay. */
export function createOverlay(canvas: HTMLCanvasElement, signal: AbortSignal): (world: World) => void {
  let update: ((world: World) => void) | undefined;
  return (world) => (update ??= requestOverlay(world)?.createHud(canvas, signal))?.(world);
}
