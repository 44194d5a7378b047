// The overlay's code loads only for a level that has text to show, or is a game.

import { Credit } from "../components/credit.ts";
import { Hud } from "../components/hud.ts";
import { Labels } from "../components/labels.ts";
import { Route } from "../components/route.ts";
import { Title } from "../components/title.ts";
import type { Component } from "../core/component.ts";
import type { World } from "../core/world.ts";
import { takesGameInput } from "./input.ts";

const loadOverlay = () => import("./overlay.ts");

const hasAny = (world: World, type: Component, ...keys: string[]) =>
  world.query(type).some((entity) => keys.some((key) => (world.get(entity, type)[key] as string).length));

export const needsOverlay = (world: World): boolean =>
  takesGameInput(world) ||
  world.query(Hud).length + world.game.systems.length > 0 ||
  hasAny(world, Title, "text", "subtitle") ||
  hasAny(world, Credit, "text", "sources", "imagery") ||
  hasAny(world, Labels, "places") ||
  hasAny(world, Route, "source");

export const requestOverlay = (world: World) => (needsOverlay(world) ? world.assets.module(loadOverlay) : undefined);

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
