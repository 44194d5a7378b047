// Cleans a route's segments and traces them over a terrain's lattice: no spikes or stops, and nothing off its edges.

import type { Vec2 } from "../core/fields.ts";
import type { RouteSegment } from "../formats/types.ts";
import type { PlacedRaster } from "../geo/georeference.ts";
import { distance, type Place } from "../geo/place.ts";
import { placeToLattice, type GridSize } from "./places.ts";

export interface TracePoint {
  /** Column and row. */
  at: Vec2;
  /** Metres from the point before. */
  step: number;
  /** The way from the point before was not recorded, or lay off the terrain. */
  gap: boolean;
}

/** Metres. A fix this near the last one kept is the receiver's noise. */
const NOISE = 6;
/** Metres. A track that wanders this far without leaving this radius is standing still. */
const [STOP_WANDER, STOP_RADIUS] = [150, 30];
/** A lone fix is an error if it is this many metres, and this many usual steps, from neighbours that agree. */
const [SPIKE_METRES, SPIKE_STEPS] = [100, 20];
/** Steps are cut to half a cell, so that the line follows the ground, unless that would make more points than this. */
const MAX_ADDED_POINTS = 50_000;

function withoutSpikes(places: Place[]): Place[] {
  const steps = Float64Array.from(places, (place, i) => distance(places[Math.max(0, i - 1)], place));
  const far = Math.max(SPIKE_METRES, SPIKE_STEPS * steps.toSorted()[steps.length >> 1]);
  const isSpike = (i: number) => steps[i] > far && steps[i + 1] > far && distance(places[i - 1], places[i + 1]) < far;
  return places.filter((_, i) => !isSpike(i));
}

function withoutNoise(places: Place[]): Place[] {
  const kept = [places[0]];
  for (const place of places.slice(1, -1)) if (distance(kept[kept.length - 1], place) > NOISE) kept.push(place);
  return [...kept, places[places.length - 1]];
}

function withoutStops(places: Place[]): Place[] {
  const kept: Place[] = [];
  for (let from = 0; from < places.length; from++) {
    kept.push(places[from]);
    let [to, wandered] = [from, 0];
    while (to + 2 < places.length && distance(places[from], places[to + 1]) < STOP_RADIUS)
      wandered += distance(places[to], places[++to]);
    if (wandered > STOP_WANDER) from = to;
  }
  return kept;
}

/** The shares of the way between two points at which it enters and leaves the lattice (Liang and Barsky). */
function clip({ columns, rows }: GridSize, from: Vec2, to: Vec2): Vec2 | undefined {
  let [enter, leave] = [0, 1];
  for (const [axis, last] of [columns - 1, rows - 1].entries()) {
    const change = to[axis] - from[axis];
    if (change === 0 && (from[axis] < 0 || from[axis] > last)) return undefined;
    if (change === 0) continue;
    const ends = [-from[axis] / change, (last - from[axis]) / change];
    [enter, leave] = [Math.max(enter, Math.min(...ends)), Math.min(leave, Math.max(...ends))];
  }
  return enter < leave ? [enter, leave] : undefined;
}

const mix = (from: Vec2, to: Vec2, t: number): Vec2 => [
  from[0] + t * (to[0] - from[0]),
  from[1] + t * (to[1] - from[1]),
];
const cellsBetween = (from: Vec2, to: Vec2) => Math.hypot(to[0] - from[0], to[1] - from[1]);

function subdivided(points: TracePoint[]): TracePoint[] {
  const cells = points.map(({ at }, i) => cellsBetween(points[Math.max(0, i - 1)].at, at));
  const longest = Math.max(0.5, cells.reduce((sum, each) => sum + each, 0) / MAX_ADDED_POINTS);
  return points.flatMap(({ at, step, gap }, i) => {
    const length = Math.ceil(cells[i] / longest);
    if (length < 2) return [points[i]];
    return Array.from({ length }, (_, part) => ({
      at: mix(points[i - 1].at, at, (part + 1) / length),
      step: step / length,
      gap,
    }));
  });
}

/** Empty if no part is on the terrain. */
export function traceRoute(segments: readonly RouteSegment[], raster: PlacedRaster, lattice: GridSize): TracePoint[] {
  const points: TracePoint[] = [];
  for (const { lat, lon } of segments) {
    const fixes = Array.from(lat, (_, i) => ({ lat: lat[i], lon: lon[i] }));
    const places = withoutStops(withoutNoise(withoutSpikes(fixes)));
    const line = places.map((place) => placeToLattice(raster, lattice, place));
    let joined = false;
    for (let i = 1; i < line.length; i++) {
      const inside = clip(lattice, line[i - 1], line[i]);
      if (inside) {
        const [from, to] = inside.map((share) => mix(line[i - 1], line[i], share));
        if (!joined) points.push({ at: from, step: 0, gap: points.length > 0 });
        points.push({ at: to, step: (inside[1] - inside[0]) * distance(places[i - 1], places[i]), gap: false });
      }
      joined = inside?.[1] === 1;
    }
  }
  return subdivided(points);
}
