// Gathers from the world what the overlay says now. It needs no browser.

import { reelTime } from "../animation/film.ts";
import { Animator } from "../components/animator.ts";
import { Credit } from "../components/credit.ts";
import { Flight } from "../components/flight.ts";
import { Hud } from "../components/hud.ts";
import { Labels } from "../components/labels.ts";
import { Menu } from "../components/menu.ts";
import { Profile } from "../components/profile.ts";
import { Route, type RouteValues } from "../components/route.ts";
import { Title } from "../components/title.ts";
import { Units } from "../components/units.ts";
import type { Component, Fields, Values } from "../core/component.ts";
import { series } from "../core/series.ts";
import { keyBefore, loopTime } from "../core/track.ts";
import type { World } from "../core/world.ts";
import { requestFont } from "../overlay/font.ts";
import type { OverlayContent } from "../overlay/layout.ts";
import type { RouteProfile } from "../overlay/profile.ts";
import { formatDistance, formatHeight, type UnitSystem } from "../overlay/units.ts";
import { activeCameras } from "../scene/camera.ts";
import { groundNamed } from "../terrain/ground.ts";
import { labelsOf } from "../terrain/label-places.ts";
import { pointAlong, routeOf, type PlacedRoute } from "../terrain/placed-route.ts";
import { openMenu } from "../timestep/menu.ts";
import { labelViews } from "./label-views.ts";

const PROFILE_SAMPLES = 300;

/** The values of the first entity that has the component enabled. */
const enabled = <F extends Fields>(world: World, type: Component<F>): Values<F> | undefined =>
  world
    .query(type)
    .map((entity) => world.get(entity, type))
    .find((values) => values.enabled !== false);

/** The reel's time while it shows. Otherwise the scene's, which starts over with each lap of a Flight. */
function filmTime(world: World): number {
  const [camera] = world.query(Flight);
  const period = camera === undefined ? 0 : world.get(camera, Animator).period;
  return reelTime(world) ?? loopTime(world.clock.time, 0, period);
}

const profiles = new WeakMap<PlacedRoute, number[]>();

function profileOf(route: PlacedRoute, { progress, color }: RouteValues): RouteProfile {
  const { length, climb, distances, heights } = route;
  if (!profiles.has(route)) {
    const stops = [...distances];
    const heightAt = (distance: number) => {
      const i = Math.min(stops.length - 2, keyBefore(stops, distance));
      const t = Math.min(1, (distance - stops[i]) / (stops[i + 1] - stops[i]) || 0);
      return heights[i] + t * (heights[i + 1] - heights[i]);
    };
    const samples = series(PROFILE_SAMPLES + 1, (i) => heightAt((length * i) / PROFILE_SAMPLES));
    profiles.set(route, samples);
  }
  return { heights: profiles.get(route)!, length, climb, now: pointAlong(route, progress), color };
}

function titleOf(world: World, route: PlacedRoute | undefined, units: UnitSystem): OverlayContent["title"] {
  const title = enabled(world, Title);
  if (!title) return undefined;
  const figures = route?.length
    ? `${formatDistance(route.length, units).join("\u00a0")}   ·   ${formatHeight(route.climb, units).join("\u00a0")}\u00a0climb`
    : "";
  const [text, subtitle] = [title.text || (route?.name ?? ""), title.subtitle || figures].map((each) => each.trim());
  return text || subtitle ? { text, subtitle, until: title.seconds || Infinity } : undefined;
}

/** A recording has no `device`, so it leaves out the Huds that are for one. */
export function overlayContent(
  world: World,
  size: { width: number; height: number },
  device?: string,
  minHudSize = 0,
): OverlayContent {
  const followed = world.query(Route).find((entity) => world.get(entity, Route).visible && routeOf(world, entity));
  const route = followed === undefined ? undefined : routeOf(world, followed);
  const units = enabled(world, Units)?.system ?? "metric";
  const [credit, labels] = [enabled(world, Credit), enabled(world, Labels)];
  const [camera] = activeCameras(world);
  const ground = labels && groundNamed(world, labels.terrain);
  const time = filmTime(world);
  const menu = openMenu(world);
  const huds = world
    .query(Hud)
    .map((entity) => ({ ...world.get(entity, Hud), id: `hud ${entity}`, minSize: minHudSize }));
  return {
    time,
    units,
    title: titleOf(world, route, units),
    credit: [credit?.text, credit?.sources, credit?.imagery].flatMap((part) => part?.trim() || []).join("  ·  "),
    profile: route?.length && enabled(world, Profile) ? profileOf(route, world.get(followed!, Route)) : undefined,
    huds: huds.filter((hud) => hud.text && (hud.device === "any" || hud.device === device)),
    menu: menu === undefined ? undefined : { ...world.get(menu, Menu), minSize: 1.35 * minHudSize },
    labels: labels && camera !== undefined ? labelsOf(world, labels, route) : [],
    viewAt: labelViews(world, camera, size, { ground, route: followed }, time),
  };
}

/** Starts loading the fonts that the content needs, and says whether they are all here. */
export function requestFonts(world: World, { title, credit, huds, menu, labels }: OverlayContent): boolean {
  const texts = [
    title?.text,
    title?.subtitle,
    credit,
    ...huds.map(({ text }) => text),
    ...(menu ? [menu.title, menu.text, ...menu.items] : []),
    ...labels.map(({ name }) => name),
  ];
  return requestFont(world.assets, texts.join(" "));
}
