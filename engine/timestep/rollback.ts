// Undoes whatever the rules have done, and nothing else, so that they can run again from time 0.
// Systems write arrays before they report it, so a copy is kept of every value that the rules have not touched yet.

import { Transform } from "../components/transform.ts";
import type { Component } from "../core/component.ts";
import { ChangeList, createStore, ENTITY_SLOTS, type Entity } from "../core/store.ts";
import { NO_ENTITY, perWorld, type Observer, type World } from "../core/world.ts";

const createLedger = (type: Component) => ({
  values: createStore(type),
  had: new Uint8Array(ENTITY_SLOTS),
  /** Changed from outside the rules since they were copied. */
  stale: new ChangeList(),
  altered: new Set<Entity>(),
});

type Ledger = ReturnType<typeof createLedger>;

function copyRows(from: Float64Array, to: Float64Array, entities: Uint32Array): void {
  const size = from.length / ENTITY_SLOTS;
  for (let i = 0; i < entities.length; i++) {
    for (let at = size * entities[i], end = at + size; at < end; at++) to[at] = from[at];
  }
}

class History implements Observer {
  /** The entities whose Transform the last step changed. */
  readonly moved = new ChangeList();
  readonly #world: World;
  readonly #ledgers = new Map<Component, Ledger>();
  readonly #parents = new Uint32Array(ENTITY_SLOTS);
  readonly #spawned = new Set<Entity>();
  /** Entities that the rules removed, with their names. Their ids are kept for them. */
  readonly #buried = new Map<Entity, string>();
  #stepping = false;

  constructor(world: World) {
    this.#world = world;
    world.observer = this;
    for (const type of world.components.values()) for (const entity of world.query(type)) this.touched(entity, type);
  }

  /** Runs one step's work, noting what it changes. */
  record(work: () => void): void {
    const world = this.#world;
    world.flushRemovals();
    for (const [type, ledger] of this.#ledgers) if (ledger.stale.count > 0) this.#copyStale(type, ledger);
    this.moved.clear();
    this.#stepping = true;
    try {
      work();
    } finally {
      this.#stepping = false;
    }
  }

  undo(): void {
    const world = this.#world;
    const placed = [...(this.#ledgers.get(Transform)?.altered ?? [])];
    // Detached first, so that none is removed along with a spawned parent, and no cycle forms on the way.
    for (const entity of placed) if (world.exists(entity)) world.setParent(entity, NO_ENTITY);
    for (const entity of this.#spawned) world.remove(entity);
    world.flushRemovals();
    for (const [entity, name] of this.#buried) world.revive(entity, name);
    this.#buried.clear();
    for (const [type, { values, had, altered }] of this.#ledgers) {
      for (const entity of altered) {
        if (had[entity]) world.add(entity, type, values.get(entity));
        else world.removeComponent(entity, type);
      }
      altered.clear();
    }
    for (const entity of placed)
      if (world.exists(this.#parents[entity])) world.setParent(entity, this.#parents[entity]);
    this.moved.clear();
  }

  created(entity: Entity): void {
    if (this.#stepping) this.#spawned.add(entity);
  }

  touched(entity: Entity, type: Component): void {
    let ledger = this.#ledgers.get(type);
    if (!ledger) this.#ledgers.set(type, (ledger = createLedger(type)));
    if (!this.#stepping) return ledger.stale.add(entity);
    if (type === Transform) this.moved.add(entity);
    if (!this.#spawned.has(entity)) ledger.altered.add(entity);
  }

  removed(entity: Entity, name: string): boolean {
    const bury = !this.#spawned.delete(entity) && this.#stepping;
    if (bury) this.#buried.set(entity, name);
    else for (const { altered } of this.#ledgers.values()) altered.delete(entity);
    return bury;
  }

  #copyStale(type: Component, { values, had, stale, altered }: Ledger): void {
    const world = this.#world;
    const store = world.store(type);
    const entities = stale.entities.subarray(0, stale.count).filter((entity) => !altered.has(entity));
    stale.clear();
    for (const entity of entities) {
      had[entity] = Number(world.has(entity, type));
      if (!type.flat && had[entity]) values.put(entity, store.get(entity));
      if (type === Transform) this.#parents[entity] = world.parents[entity];
    }
    for (const key in store.arrays) copyRows(store.arrays[key], values.arrays[key], entities);
  }
}

export const rollbackOf = perWorld((world) => new History(world));
