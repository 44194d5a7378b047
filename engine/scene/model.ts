// The model that an entity draws.

import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import type { Model } from "../formats/model.ts";
import { geometryOf } from "./geometry.ts";

/** The structure of the file that an entity draws. Undefined while it loads, and for a mesh that has none. */
export function modelOf(world: World, entity: Entity): Model | undefined {
  const geometry = geometryOf(world, entity);
  return geometry?.kind === "mesh" ? geometry.mesh.model : undefined;
}

/** The names and lengths of the clips of an entity's model. */
export const clipsOf = (world: World, entity: Entity): { name: string; seconds: number }[] =>
  (modelOf(world, entity)?.clips ?? []).map(({ name, seconds }) => ({ name, seconds }));
