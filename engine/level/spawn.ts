// Adds entities to a running world.

import { builtIn } from "../components/built-in.ts";
import type { Entity } from "../core/store.ts";
import { ValidationError } from "../core/validation.ts";
import { NO_ENTITY, perWorld, type World } from "../core/world.ts";
import { prefabOf, instantiate, type EntityDescription } from "./prefab.ts";
import { checkSubtree } from "./references.ts";

export type { EntityDescription };

const declareBuiltIn = perWorld((world) => world.declare(Object.values(builtIn)));

function addDescribed(world: World, description: EntityDescription): Entity {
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

/** Adds an entity, checked as in a level file. It is safe at any time, even inside a loop over a query. */
export function spawn(world: World, description: EntityDescription): Entity {
  try {
    return addDescribed(world, description);
  } catch (error) {
    // Code has no line in a file to point at, so the message names the field.
    if (error instanceof ValidationError && error.at.length > 0)
      throw new ValidationError(`${error.at.join(".")}: ${error.message}`);
    throw error;
  }
}
