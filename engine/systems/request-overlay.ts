// The overlay's code loads only for a level that has text or touch buttons to show.

import { Credit } from "../components/credit.ts";
import { Hud } from "../components/hud.ts";
import { Labels } from "../components/labels.ts";
import { Route } from "../components/route.ts";
import { Title } from "../components/title.ts";
import type { Component } from "../core/component.ts";
import type { World } from "../core/world.ts";
import { inputOf } from "../input/input.ts";

const loadOverlay = () => import("./overlay.ts");

const hasAny = (world: World, type: Component, ...keys: string[]) =>
  world.query(type).some((entity) => keys.some((key) => (world.get(entity, type)[key] as string).length));

export const needsOverlay = (world: World): boolean =>
  world.query(Hud).length + Object.keys(inputOf(world).actions).length > 0 ||
  hasAny(world, Title, "text", "subtitle") ||
  hasAny(world, Credit, "text", "sources") ||
  hasAny(world, Labels, "places") ||
  hasAny(world, Route, "source");

export const requestOverlay = (world: World) => (needsOverlay(world) ? world.assets.module(loadOverlay) : undefined);

/** Returns the function that updates the overlay. */
export function createOverlay(canvas: HTMLCanvasElement, signal: AbortSignal): (world: World) => void {
  let update: ((world: World, needed: boolean) => void) | undefined;
  return (world) => (update ??= requestOverlay(world)?.showOverlay(canvas, signal))?.(world, needsOverlay(world));
}
