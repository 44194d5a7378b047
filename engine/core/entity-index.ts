// The id allocator that a world gives to bitECS. Ids index typed arrays, so they have no room for a version.
// Instead a freed id is quarantined, so that a stale id does not name a new entity.

import { createEntityIndex } from "bitecs";
import { ID_QUARANTINE, type Entity } from "./store.ts";

export interface EntityHooks {
  /** Throw to refuse the entity. */
  added(entity: Entity): void;
  /** Return true to reserve the id for `reuseNext`. */
  removed(entity: Entity): boolean;
}

export interface QuarantinedIndex {
  index: object;
  /** Makes a reserved id the next to be handed out. */
  reuseNext(entity: Entity): void;
  /** Treats a reserved id as newly freed. */
  free(entity: Entity): void;
}

export function createQuarantinedIndex(hooks: EntityHooks): QuarantinedIndex {
  const index = createEntityIndex();
  // Living ids come first. bitECS hands out the id that follows them, or a new one if there is none.
  const { dense } = index;
  const quarantine = new Uint32Array(ID_QUARANTINE);
  let alive = 0;
  let freed = 0;

  /** Returns the id that leaves quarantine to make room, or 0. */
  function enqueue(entity: Entity): Entity {
    const slot = freed++ % ID_QUARANTINE;
    const oldest = quarantine[slot];
    quarantine[slot] = entity;
    return oldest;
  }

  function release(entity: Entity): void {
    const oldest = hooks.removed(entity) ? 0 : enqueue(entity);
    dense[alive] = oldest || dense.at(-1)!;
    if (!oldest) dense.pop();
  }

  // bitECS has no hook for entities themselves, but sets this count last whenever it adds or removes one.
  Object.defineProperty(index, "aliveCount", {
    get: () => alive,
    set(count: number) {
      const removed = count < alive;
      if (!removed) hooks.added(dense[alive]);
      alive = count;
      if (removed) release(dense[alive]);
    },
  });

  function free(entity: Entity): void {
    const oldest = enqueue(entity);
    if (oldest) dense.push(oldest);
  }

  return { index, free, reuseNext: (entity) => void dense.splice(alive, 0, entity) };
}
