// Edits to a level's list of labels.

import { vec3 } from "gl-matrix";
import { Route } from "../components/route.ts";
import type { World } from "../core/world.ts";
import type { Probe } from "../systems/probe.ts";
import { groundNamed } from "../terrain/ground.ts";
import { labelId, type LabelEntry } from "../terrain/label-places.ts";
import { routeOf } from "../terrain/placed-route.ts";

const rounded = (value: number) => Number(value.toFixed(6));

/** A probed point as a label's `at`: its place, or shares of a terrain that has no coordinates. Undefined off it. */
export function labelAt(
  world: World,
  terrain: string,
  { entity, place, position }: Probe,
): Exclude<LabelEntry["at"], string> | undefined {
  const ground = groundNamed(world, terrain);
  if (!ground || world.find(terrain) !== entity) return undefined;
  if (place) return { lat: rounded(place.lat), lon: rounded(place.lon) };
  const [column, , row] = vec3.transformMat4([], position, ground.toLattice);
  const share = (index: number, count: number) => rounded(Math.max(0, Math.min(1, index / (count - 1))));
  return [share(column, ground.lattice.columns), share(row, ground.lattice.rows)];
}

/** The list with that entry first, so that it shows. An empty name removes a label, and is kept only to hide a waypoint. */
export function withLabel(world: World, places: readonly LabelEntry[], entry: LabelEntry): LabelEntry[] {
  const id = labelId(entry.at);
  const others = places.filter(({ at }) => labelId(at) !== id);
  const waypoints = world.query(Route).flatMap((route) => routeOf(world, route)?.waypoints ?? []);
  return entry.name || waypoints.some(({ place }) => labelId(place) === id) ? [entry, ...others] : others;
}
