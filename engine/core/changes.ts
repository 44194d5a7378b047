// Change detection. Each reader has a list of its own, so any number of systems can follow one component.

import type { Component } from "./component.ts";
import { ENTITY_SLOTS, type Entity } from "./store.ts";
import { perWorld, type World } from "./world.ts";

/** A set of entities, in insertion order, that allocates nothing as it fills. */
export class ChangeList {
  readonly marked = new Uint8Array(ENTITY_SLOTS);
  readonly entities = new Uint32Array(ENTITY_SLOTS);
  count = 0;

  add(entity: Entity): void {
    if (this.marked[entity]) return;
    this.marked[entity] = 1;
    this.entities[this.count++] = entity;
  }

  addAll(added: ArrayLike<Entity>): void {
    const { marked, entities } = this;
    let { count } = this;
    for (let i = 0; i < added.length; i++) {
      entities[count] = added[i];
      count += 1 - marked[added[i]];
      marked[added[i]] = 1;
    }
    this.count = count;
  }

  clear(): void {
    const { marked, entities, count } = this;
    for (let i = 0; i < count; i++) marked[entities[i]] = 0;
    this.count = 0;
  }

  /** Empties the list, and returns what was in it. */
  take(): Uint32Array {
    const taken = this.entities.slice(0, this.count);
    this.clear();
    return taken;
  }
}

/**
 * Declares a reader of changes. For each world it lists the entities that gained, lost or changed one of these
 * components since the list was last emptied. It starts with all that have one.
 */
export const trackChanges = (...types: Component[]): ((world: World) => ChangeList) =>
  perWorld((world) => {
    const list = new ChangeList();
    for (const type of types) {
      list.addAll(world.query(type));
      world.store(type).readers.push(list);
    }
    return list;
  });
