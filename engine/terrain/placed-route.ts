// A Route as it lies on its terrain: points in the world, with the distance, height and climb at each.

import { vec3 } from "gl-matrix";
import { Route, routeRequest } from "../components/route.ts";
import { toVec3, type Vec3 } from "../core/fields.ts";
import type { Entity } from "../core/store.ts";
import { keyBefore } from "../core/track.ts";
import { perWorld, type World } from "../core/world.ts";
import { travelledSegments } from "../formats/routes/route.ts";
import type { Heightfield, RouteData } from "../formats/types.ts";
import { isPlaced, type PlacedRaster } from "../geo/georeference.ts";
import type { Place } from "../geo/place.ts";
import { groundOf, type Ground } from "./ground.ts";
import { groundPoint, heightfieldOf, isOnLattice, placeToLattice } from "./places.ts";
import { traceRoute, type TracePoint } from "./route-trace.ts";

export interface Polyline {
  /** x, y and z in the world, on the ground. */
  positions: Float32Array;
  /** 1 where the way to a point is a gap in the track. */
  gaps: Uint8Array;
}

export interface PlacedRoute extends Polyline {
  name: string;
  data: RouteData;
  terrain: Entity;
  ground: Ground;
  /** At each point, the value of `Route.progress` that reaches it. Gaps take their share, so the marker never jumps. */
  shares: number[];
  /** Metres at each point. Distance and climb count from the start, and leave out gaps. Heights are the terrain's. */
  distances: Float32Array;
  heights: Float32Array;
  climbs: Float32Array;
  length: number;
  climb: number;
  /** Those on the terrain. `distance` is that of the route's nearest point. */
  waypoints: { name: string; place: Place; position: Vec3; distance: number }[];
  /** How far most of it keeps from the edges, as a share of the terrain's longer side. */
  margin: number;
  /** Polygons that came with the lines. They are not travelled. */
  outlines: Polyline[];
}

/** Metres. Smaller ups and downs are the terrain's sampling rather than climb. */
const CLIMB_HYSTERESIS = 3;

export const vertexOf = ({ positions: p }: Polyline, i: number): Vec3 => [p[3 * i], p[3 * i + 1], p[3 * i + 2]];

function polylineOf(ground: Ground, trace: readonly TracePoint[]): Polyline {
  const positions = new Float32Array(3 * trace.length);
  trace.forEach(({ at }, i) => positions.set(groundPoint(ground, at), 3 * i));
  return { positions, gaps: Uint8Array.from(trace, ({ gap }) => Number(gap)) };
}

function measure(ground: Ground, trace: readonly TracePoint[], metresPerUnit: number) {
  const heights = Float32Array.from(trace, ({ at }) => metresPerUnit * ground.latticeHeight(...at));
  const [distances, climbs, cells] = [new Float32Array(trace.length), new Float32Array(trace.length), [0]];
  let [length, climb, level] = [0, 0, heights[0]];
  for (let i = 1; i < trace.length; i++) {
    const { at, step, gap } = trace[i];
    const next = Math.max(heights[i] - CLIMB_HYSTERESIS, Math.min(heights[i] + CLIMB_HYSTERESIS, level));
    distances[i] = length += step;
    climbs[i] = climb += gap ? 0 : Math.max(0, next - level);
    level = next;
    cells.push(cells[i - 1] + Math.hypot(at[0] - trace[i - 1].at[0], at[1] - trace[i - 1].at[1]));
  }
  const shares = cells.map((each) => each / (cells[cells.length - 1] || 1));
  return { shares, distances, heights, climbs, length, climb };
}

function marginOf({ lattice: { columns, rows } }: Ground, trace: readonly TracePoint[]): number {
  const cells = Float32Array.from(trace, ({ at: [x, z] }) => Math.min(x, z, columns - 1 - x, rows - 1 - z));
  return cells.sort()[Math.floor(0.05 * cells.length)] / Math.max(columns, rows);
}

function nearestVertex({ positions }: Polyline, [x, , z]: Vec3): number {
  let [nearest, least] = [0, Infinity];
  for (let i = 0; i < positions.length; i += 3) {
    const squared = (positions[i] - x) ** 2 + (positions[i + 2] - z) ** 2;
    if (squared < least) [nearest, least] = [i / 3, squared];
  }
  return nearest;
}

function traceAll(data: RouteData, field: PlacedRaster, { lattice }: Ground) {
  const travelled = new Set(travelledSegments(data));
  const outlines = data.segments.filter((segment) => !travelled.has(segment));
  return [[...travelled], ...outlines.map((ring) => [ring])].map((segments) => traceRoute(segments, field, lattice));
}

function placeRoute(data: RouteData, field: Heightfield & PlacedRaster, ground: Ground, traces: TracePoint[][]) {
  const [trace, ...outlines] = traces;
  const line = polylineOf(ground, trace);
  const measures = measure(ground, trace, field.metresPerUnit ?? 1);
  const waypoints = data.waypoints.flatMap(({ name, ...place }) => {
    const at = placeToLattice(field, ground.lattice, place);
    if (!isOnLattice(ground.lattice, at)) return [];
    const position = groundPoint(ground, at);
    return [{ name, place, position, distance: measures.distances[nearestVertex(line, position)] }];
  });
  const rings = outlines.filter((ring) => ring.length > 0).map((ring) => polylineOf(ground, ring));
  return {
    name: data.name,
    data,
    ground,
    ...line,
    ...measures,
    waypoints,
    margin: marginOf(ground, trace),
    outlines: rings,
  };
}

interface Cached {
  data: RouteData;
  ground: Ground;
  traces: TracePoint[][];
  route?: PlacedRoute;
}

const cacheOf = perWorld(() => new Map<Entity, Cached>());

/** Undefined while it loads, if it has no file, or if none of it is on its terrain. The same object until that changes. */
export function routeOf(world: World, entity: Entity): PlacedRoute | undefined {
  if (!world.has(entity, Route)) return undefined;
  const values = world.get(entity, Route);
  const [request, terrain] = [routeRequest(values), world.find(values.terrain)];
  const data = request && world.assets.find(request);
  if (!data || terrain === undefined) return undefined;
  const [ground, field] = [groundOf(world, terrain), heightfieldOf(world, terrain)];
  if (!ground || !field || !isPlaced(field)) return undefined;

  const cached = cacheOf(world).get(entity);
  const isTraced = cached?.data === data && cached.ground.lattice === ground.lattice;
  if (isTraced && cached.ground.equals(ground)) return cached.route;
  const traces = isTraced ? cached.traces : traceAll(data, field, ground);
  const route = traces[0].length > 0 ? { ...placeRoute(data, field, ground, traces), terrain } : undefined;
  cacheOf(world).set(entity, { data, ground, traces, route });
  return route;
}

/** Where a `Route.progress` is. `index` is the last point that it has passed. */
export function pointAlong(route: PlacedRoute, progress: number) {
  const { shares, distances, heights, climbs } = route;
  const index = Math.min(shares.length - 2, keyBefore(shares, progress));
  const t = Math.min(1, (progress - shares[index]) / (shares[index + 1] - shares[index]) || 0);
  const [distance, height, climb] = [distances, heights, climbs].map(
    (of) => of[index] + t * (of[index + 1] - of[index]),
  );
  const position = toVec3(vec3.lerp([], vertexOf(route, index), vertexOf(route, index + 1), t));
  return { index, position, distance, height, climb };
}
