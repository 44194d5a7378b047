// Questions about parents and children that stay quick in a chain of any length.

import type { Entity } from "./store.ts";
import type { World } from "./world.ts";

function* descendants({ children }: World, entity: Entity): Generator<Entity, void> {
  const queue = [entity];
  for (const each of queue) {
    for (const child of children.get(each) ?? []) {
      queue.push(child);
      yield child;
    }
  }
}

/** Whether `entity` is `ancestor`, or is somewhere below it. */
export function descendsFrom(world: World, entity: Entity, ancestor: Entity): boolean {
  // The way up is no longer than the ancestor's family is large, so whichever runs out first gives the answer.
  const family = descendants(world, ancestor);
  for (let above = entity; above !== ancestor; above = world.parents[above])
    if (!world.parents[above] || family.next().done) return false;
  return true;
}
