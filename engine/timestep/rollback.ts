// Undoes what the fixed steps have done, and nothing else, so that they can run again from time 0.
// Systems write arrays before they call `touch`, so a snapshot is kept of every value that no step has changed yet.

import { Transform } from "../components/transform.ts";
import { ChangeList } from "../core/changes.ts";
import type { Component } from "../core/component.ts";
import { createStore, ENTITY_SLOTS, type Entity } from "../core/store.ts";
import { NO_ENTITY, perWorld, type Journal, type World } from "../core/world.ts";

const createSnapshot = (type: Component) => ({
  values: createStore(type),
  /** Whether each entity had the component. */
  present: new Uint8Array(ENTITY_SLOTS),
  /** Changed from outside the steps since they were copied. */
  stale: new ChangeList(),
  /** Changed by a step, and so to be restored. */
  modified: new Set<Entity>(),
});

type Snapshot = ReturnType<typeof createSnapshot>;

function copyRows(from: Float64Array, to: Float64Array, entities: Uint32Array): void {
  const size = from.length / ENTITY_SLOTS;
  for (let i = 0; i < entities.length; i++) {
    for (let at = size * entities[i], end = at + size; at < end; at++) to[at] = from[at];
  }
}

class Rollback implements Journal {
  /** The entities whose Transform the last step changed. */
  readonly moved = new ChangeList();
  readonly #world: World;
  readonly #snapshots = new Map<Component, Snapshot>();
  readonly #parents = new Uint32Array(ENTITY_SLOTS);
  readonly #spawned = new Set<Entity>();
  /** Entities that a step removed, with their names. Their ids are reserved. */
  readonly #removed = new Map<Entity, string | undefined>();
  #recording = false;

  constructor(world: World) {
    this.#world = world;
    world.journal = this;
    for (const type of world.components.values()) for (const entity of world.query(type)) this.touched(entity, type);
  }

  /** Runs one step's rules, recording what they change. */
  record(work: () => void): void {
    for (const [type, snapshot] of this.#snapshots) if (snapshot.stale.count > 0) this.#refresh(type, snapshot);
    this.moved.clear();
    this.#recording = true;
    try {
      work();
    } finally {
      this.#recording = false;
    }
  }

  undo(): void {
    const world = this.#world;
    const moved = [...(this.#snapshots.get(Transform)?.modified ?? [])];
    // Detached first, so that none is removed along with a spawned parent, and no cycle forms on the way.
    for (const entity of moved) if (world.exists(entity)) world.setParent(entity, NO_ENTITY);
    for (const entity of this.#spawned) world.remove(entity);
    world.flushRemovals();
    for (const [entity, name] of this.#removed) world.restore(entity, name);
    this.#removed.clear();
    for (const [type, { values, present, modified }] of this.#snapshots) {
      for (const entity of modified) {
        if (present[entity]) world.add(entity, type, values.get(entity));
        else world.removeComponent(entity, type);
      }
      modified.clear();
    }
    for (const entity of moved)
      if (world.exists(entity) && world.exists(this.#parents[entity])) world.setParent(entity, this.#parents[entity]);
    this.moved.clear();
  }

  created(entity: Entity): void {
    if (this.#recording) this.#spawned.add(entity);
  }

  touched(entity: Entity, type: Component): void {
    let snapshot = this.#snapshots.get(type);
    if (!snapshot) this.#snapshots.set(type, (snapshot = createSnapshot(type)));
    if (!this.#recording) return snapshot.stale.add(entity);
    if (type === Transform) this.moved.add(entity);
    if (!this.#spawned.has(entity)) snapshot.modified.add(entity);
  }

  removed(entity: Entity, name: string | undefined): boolean {
    const restorable = !this.#spawned.delete(entity) && this.#recording;
    if (restorable) this.#removed.set(entity, name);
    else for (const { modified } of this.#snapshots.values()) modified.delete(entity);
    return restorable;
  }

  #refresh(type: Component, { values, present, stale, modified }: Snapshot): void {
    const world = this.#world;
    const store = world.store(type);
    const entities = stale.take().filter((entity) => !modified.has(entity));
    for (const entity of entities) {
      present[entity] = Number(world.has(entity, type));
      if (!type.flat && present[entity]) values.put(entity, store.get(entity));
      if (type === Transform) this.#parents[entity] = world.parents[entity];
    }
    for (const key in store.arrays) copyRows(store.arrays[key], values.arrays[key], entities);
  }
}

export const rollbackOf = perWorld((world) => new Rollback(world));
