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

export function createQuarantinedIndex(hooks: EntityHooks): { index: object; reuseNext(entity: Entity): void } {
  const index = createEntityIndex();
  // Living ids come first. bitECS hands out the id that follows them, or a new one if there is none.
  const { dense } = index;
  const quarantine = new Uint32Array(ID_QUARANTINE);
  let alive = 0;
  let freed = 0;

  function release(entity: Entity): void {
    let oldest = 0;
    if (!hooks.removed(entity)) {
      const slot = freed++ % ID_QUARANTINE;
      [oldest, quarantine[slot]] = [quarantine[slot], entity];
    }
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

  /** Makes a reserved id the next to be handed out. */
  const reuseNext = (entity: Entity) => void dense.splice(alive, 0, entity);
  return { index, reuseNext };
}
