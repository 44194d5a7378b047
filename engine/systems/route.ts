// Hands the renderer the routes that it should draw.

import { Route } from "../components/route.ts";
import type { World } from "../core/world.ts";
import { routePass } from "../render/passes/route.ts";
import { routeOf } from "../terrain/placed-route.ts";
import { frameExtrasOf } from "./render.ts";

/** Mist reaches this share of the way from the terrain's edge to a route, but always veils the cut itself. */
const [MIST_REACH, LEAST_MIST] = [0.5, 0.004];

export function routeSystem(world: World): void {
  const routes = world.query(Route).flatMap((entity) => {
    const values = world.get(entity, Route);
    const route = values.visible && routeOf(world, entity);
    return route ? [{ route, values }] : [];
  });
  frameExtrasOf(world).routes = {
    pass: (frame) => routes.forEach(({ route, values }) => routePass(frame, route, values)),
    maxMist: Math.max(LEAST_MIST, Math.min(...routes.map(({ route }) => MIST_REACH * route.margin))),
  };
}
