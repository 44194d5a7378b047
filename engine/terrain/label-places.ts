// Where each label stands in the world.

import type { Labels } from "../components/labels.ts";
import type { ValuesOf } from "../core/component.ts";
import type { Vec3 } from "../core/fields.ts";
import type { World } from "../core/world.ts";
import { worldPosition } from "../scene/transform.ts";
import type { PlacedRoute } from "./placed-route.ts";
import { placeOnTerrain } from "./places.ts";

export type LabelEntry = ValuesOf<typeof Labels>["places"][number];

/** Many more than a frame has room for. */
const MAX_LABELS = 300;

/** Undefined for a place off the terrain, or an entity that is not in the world. */
export function labelPosition(world: World, terrainName: string, at: LabelEntry["at"]): Vec3 | undefined {
  if (typeof at === "string") {
    const entity = world.find(at);
    return entity === undefined ? undefined : worldPosition(world, entity);
  }
  const terrain = world.find(terrainName);
  return terrain === undefined ? undefined : placeOnTerrain(world, terrain, at);
}

export const labelId = (at: LabelEntry["at"]): string => `label ${JSON.stringify(at, ["lat", "lon"])}`;

/** Of two at one place the first counts, so an entry renames or blanks a waypoint. */
export function labelsOf(world: World, labels: ValuesOf<typeof Labels>, route?: PlacedRoute) {
  const byId = new Map<string, { id: string; name: string; position: Vec3 }>();
  const add = (name: string, at: LabelEntry["at"], position?: Vec3) => {
    const id = labelId(at);
    if (position && !byId.has(id)) byId.set(id, { id, name: name.trim(), position });
  };
  for (const { name, at } of labels.places.slice(0, MAX_LABELS))
    add(name, at, labelPosition(world, labels.terrain, at));
  if (route && labels.waypoints)
    for (const { name, place, position } of route.waypoints.slice(0, MAX_LABELS)) add(name, place, position);
  return [...byId.values()].filter(({ name }) => name);
}
