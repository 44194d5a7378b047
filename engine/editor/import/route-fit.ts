// Whether a route lies on the terrain that it is opened with.

import { Mesh, sourceRequest } from "../../components/mesh.ts";
import { Route, routeRequest } from "../../components/route.ts";
import { fileNameOf } from "../../core/assets.ts";
import type { Settings } from "../../core/fields.ts";
import type { Entity } from "../../core/store.ts";
import type { World } from "../../core/world.ts";
import { travelledSegments } from "../../formats/routes/route.ts";
import type { RouteData } from "../../formats/types.ts";
import { extentOf } from "../../geo/footprint.ts";
import { isPlaced } from "../../geo/georeference.ts";
import { formatExtent } from "../../geo/place.ts";
import { traceRoute } from "../../terrain/route-trace.ts";

export class RouteOffTerrain extends Error {
  override readonly name = "RouteOffTerrain";
  readonly route: RouteData;

  constructor(message: string, route: RouteData) {
    super(message);
    this.route = route;
  }
}

/** Why a Route would not show once the settings are made. Their files must be loaded. */
function misfitOf(world: World, entity: Entity, settings: Settings): RouteOffTerrain | undefined {
  const after = <Values extends object>(prefix: string, values: Values) =>
    Object.fromEntries(Object.entries(values).map(([key, now]) => [key, settings[prefix + key] ?? now])) as Values;
  const values = after(`${world.nameOf(entity)}.Route.`, world.get(entity, Route));
  const [request, terrain] = [routeRequest(values), world.find(values.terrain)];
  const heights =
    terrain === undefined ? undefined : sourceRequest(after(`${values.terrain}.Mesh.`, world.get(terrain, Mesh)));
  const route = request && world.assets.reading(request)?.data;
  const field = heights && world.assets.reading(heights)?.data;
  if (!route || !heights || field?.kind !== "heightfield") return undefined;

  const [name, ground] = [fileNameOf(values.source), heights.more ? "the terrain" : fileNameOf(heights.source)];
  const covers = `The route covers ${formatExtent(route.extent)}`;
  if (!isPlaced(field)) {
    const advice = "Open it with a GeoTIFF or an SRTM tile of that area.";
    return new RouteOffTerrain(`${name} cannot be placed: ${ground} has no coordinates. ${covers}. ${advice}`, route);
  }
  if (traceRoute(travelledSegments(route), field, { columns: field.width, rows: field.height }).length > 0)
    return undefined;
  const extents = `${covers}, and the terrain ${formatExtent(extentOf(field))}`;
  return new RouteOffTerrain(`${name} is not on ${ground}. ${extents}. Open it with heights of its own area.`, route);
}

export function checkRouteOnTerrain(world: World, settings: Settings = {}): void {
  for (const entity of world.query(Route)) {
    const misfit = misfitOf(world, entity, settings);
    if (misfit) throw misfit;
  }
}

/** The settings that remove each route that is not on its terrain. */
export function withoutStrayRoutes(world: World): Settings {
  const stray = world.query(Route).filter((entity) => misfitOf(world, entity, {}));
  return Object.fromEntries(stray.map((entity) => [`${world.nameOf(entity)}.Route.source`, ""]));
}
