// Parent and child links. Every operation stays quick in a chain of any length.

import type { Entity } from "./store.ts";

export interface Hierarchy {
  /** 0 for an entity with no parent. */
  readonly parents: Uint32Array;
  readonly children: Map<Entity, Set<Entity>>;
}

export function reparent({ parents, children }: Hierarchy, child: Entity, parent: Entity): void {
  const siblings = children.get(parents[child]);
  siblings?.delete(child);
  if (siblings?.size === 0) children.delete(parents[child]);
  parents[child] = parent;
  if (parent) children.set(parent, (children.get(parent) ?? new Set<Entity>()).add(child));
}

function* descendants({ children }: Hierarchy, entity: Entity): Generator<Entity, void> {
  const queue = [entity];
  for (const each of queue) {
    for (const child of children.get(each) ?? []) {
      queue.push(child);
      yield child;
    }
  }
}

/** Whether `entity` is `ancestor`, or is somewhere below it. */
export function descendsFrom(hierarchy: Hierarchy, entity: Entity, ancestor: Entity): boolean {
  // A path up to the ancestor cannot be longer than its subtree is large, so stop when either runs out.
  const subtree = descendants(hierarchy, ancestor);
  for (let above = entity; above !== ancestor; above = hierarchy.parents[above])
    if (!hierarchy.parents[above] || subtree.next().done) return false;
  return true;
}
