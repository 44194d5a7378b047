// Asks what a world uses by the components' names, so that asking does not download their declarations.

import type { builtIn } from "../components/built-in.ts";
import type { World } from "../core/world.ts";

type Name = keyof typeof builtIn;

/** Whether some entity has the component, and if fields are given, one of those is not empty. */
export function uses(world: World, name: Name, ...fields: string[]): boolean {
  const type = world.components.get(name);
  if (!type) return false;
  const entities = world.query(type);
  if (fields.length === 0) return entities.length > 0;
  return entities.some((entity) => fields.some((key) => (world.get(entity, type)[key] as string | undefined)?.length));
}

/** A game may spawn a component in any step and must replay alike, so it loads such code up front. */
export const mayUse = (world: World, ...names: Name[]): boolean =>
  world.game.systems.length > 0 || names.some((name) => uses(world, name));
