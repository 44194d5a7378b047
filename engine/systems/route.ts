// Hands the renderer the routes that it should draw.

import { Route } from "../components/route.ts";
import type { World } from "../core/world.ts";
import { routePass } from "../render/passes/route.ts";
import { checkLevelLimit } from "../scene/budget.ts";
import { routeOf } from "../terrain/placed-route.ts";
import { frameExtrasOf } from "./render.ts";

/** Mist reaches three times `Sky.mist` inward, so this keeps it off a route. A little always hides the terrain's edge. */
const [MIST_REACH, LEAST_MIST] = [0.33, 0.004];

const MAX_ROUTES = 64;

export function routeSystem(world: World): void {
  checkLevelLimit(world.query(Route).length, MAX_ROUTES, "routes");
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
