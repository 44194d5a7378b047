// How long a planned flight's film is.

import { Flight } from "../components/flight.ts";
import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import { routeOf, type PlacedRoute } from "../terrain/placed-route.ts";

const TERRAIN_SECONDS = 20;

/** 25 seconds for 1 km, 37 for 10 km, and a minute at most. */
export const routeSeconds = ({ length }: PlacedRoute): number =>
  Math.min(60, Math.round(20 + 5 * Math.log2(1 + length / 1000)));

/** The route that a camera's Flight follows, if it is drawn on the Flight's terrain. */
export function followedRoute(world: World, camera: Entity): PlacedRoute | undefined {
  const flight = world.get(camera, Flight);
  const entity = world.find(flight.route);
  const route = entity === undefined ? undefined : routeOf(world, entity);
  return route?.terrain === world.find(flight.terrain) ? route : undefined;
}

export function flightSeconds(world: World, camera: Entity): number {
  const route = followedRoute(world, camera);
  return world.get(camera, Flight).seconds || (route ? routeSeconds(route) : TERRAIN_SECONDS);
}
