// The overlay's code loads only for a level that has text to show, or is a game.

import type { World } from "../core/world.ts";
import { takesGameInput } from "./input.ts";
import { mayUse, uses } from "./uses.ts";

const loadOverlay = () => import("./overlay.ts");

export const needsOverlay = (world: World): boolean =>
  takesGameInput(world) ||
  uses(world, "Hud") ||
  uses(world, "Title", "text", "subtitle") ||
  uses(world, "Credit", "text", "sources", "imagery") ||
  uses(world, "Labels", "places") ||
  uses(world, "Route", "source");

export const requestOverlay = (world: World) =>
  mayUse(world) || needsOverlay(world) ? world.assets.module(loadOverlay) : undefined;

/** What the overlay reads of the engine. */
export interface OverlayHost {
  world: World;
  suspended: boolean;
}

/** Returns the function that updates the overlay. */
export function createOverlay(host: OverlayHost, canvas: HTMLCanvasElement, signal: AbortSignal): () => void {
  let update: ((needed: boolean) => void) | undefined;
  return () => (update ??= requestOverlay(host.world)?.showOverlay(host, canvas, signal))?.(needsOverlay(host.world));
}
