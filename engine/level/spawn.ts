// Adds entities to a running world.

import { builtIn } from "../components/built-in.ts";
import type { Entity } from "../core/store.ts";
import { NO_ENTITY, perWorld, type World } from "../core/world.ts";
import { prefabOf, instantiate, type EntityDescription } from "./prefab.ts";
import { checkSubtree } from "./references.ts";

export type { EntityDescription };

const declareBuiltIn = perWorld((world) => world.declare(Object.values(builtIn)));

/** Adds an entity, checked as in a level file. It is safe at any time, even inside a loop over a query. */
export function spawn(world: World, description: EntityDescription): Entity {
  declareBuiltIn(world);
  const { parent = NO_ENTITY } = description;
  const above = parent === NO_ENTITY ? parent : world.entity(typeof parent === "string" ? parent : `#${parent}`);
  const prefab = prefabOf(world, description);
  const entity = instantiate(world, prefab, prefab.name);
  try {
    checkSubtree(world, entity);
  } catch (error) {
    world.discard(entity);
    throw error;
  }
  if (above !== NO_ENTITY) world.setParent(entity, above);
  return entity;
}
