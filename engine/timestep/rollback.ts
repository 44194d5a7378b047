// Undoes what the fixed steps have done, and nothing else, so that they can run again from time 0 or a checkpoint.
// Systems write arrays before they call `touch`, so a snapshot is kept of every value that no step has changed yet.

import { getEntityComponents } from "bitecs";
import { Collider } from "../components/collider.ts";
import { RigidBody } from "../components/rigid-body.ts";
import { Transform } from "../components/transform.ts";
import { ChangeList } from "../core/changes.ts";
import type { Component, Fields, Values } from "../core/component.ts";
import { createStore, ENTITY_SLOTS, type Entity } from "../core/store.ts";
import { NO_ENTITY, perWorld, type Journal, type World } from "../core/world.ts";
import { isPresentation } from "./presentation.ts";

/** All that the steps have done since time 0. */
export interface Changes {
  /** With their names. */
  spawned: Map<Entity, string | undefined>;
  removed: Entity[];
  /** Undefined for a component that was taken away. */
  values: [Entity, Component, Values<Fields> | undefined][];
  parents: Map<Entity, Entity>;
  bytes: number;
}

/** A rough size of one component's saved values. */
const VALUE_BYTES = 300;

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
  /** Counts the changes that neither the steps nor the frames made, and that the rules might read. */
  outsideChanges = 0;
  /** False once such a change has come in mid-run, since a replay would have it from the start. */
  isReplayable = true;
  readonly #world: World;
  readonly #snapshots = new Map<Component, Snapshot>();
  readonly #parents = new Uint32Array(ENTITY_SLOTS);
  readonly #spawned = new Set<Entity>();
  /** Entities that a step removed, with their names. Their ids are reserved. */
  readonly #removed = new Map<Entity, string | undefined>();
  /** Spawned entities that a checkpoint holds, and those of them that are gone for now. Their ids are reserved too. */
  #saved = new Set<Entity>();
  readonly #dormant = new Set<Entity>();
  #recording = false;
  #undoing = false;
  #hasRun = false;

  constructor(world: World) {
    this.#world = world;
    world.journal = this;
    for (const type of world.components.values()) for (const entity of world.query(type)) this.touched(entity, type);
  }

  /** Runs one step's rules, recording what they change. */
  record(work: () => void): void {
    for (const [type, snapshot] of this.#snapshots) if (snapshot.stale.count > 0) this.#refresh(type, snapshot);
    this.moved.clear();
    this.#recording = this.#hasRun = true;
    try {
      work();
    } finally {
      this.#recording = false;
    }
  }

  undo(): void {
    const world = this.#world;
    this.#undoing = true;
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
    this.#undoing = this.#hasRun = false;
    this.isReplayable = true;
  }

  /** Undefined if a spawned entity has a plain bitECS component, whose data only a replay can rebuild. */
  save(): Changes | undefined {
    const world = this.#world;
    const removed = [...this.#removed.keys()];
    const changes: Changes = { spawned: new Map(), removed, values: [], parents: new Map(), bytes: 0 };
    const keep = (entity: Entity, type: Component) => {
      changes.values.push([entity, type, world.has(entity, type) ? world.get(entity, type) : undefined]);
      changes.parents.set(entity, world.parents[entity]);
      changes.bytes += VALUE_BYTES;
    };
    for (const entity of this.#spawned) {
      const [name, types] = [world.nameOf(entity), world.componentsOf(entity)];
      if (types.length < getEntityComponents(world, entity).length) return undefined;
      changes.spawned.set(entity, name.startsWith("#") ? undefined : name);
      for (const type of types) keep(entity, type);
    }
    for (const [type, { modified }] of this.#snapshots)
      for (const entity of modified) if (world.exists(entity)) keep(entity, type);
    return changes;
  }

  /** Makes saved changes again, after `undo`. Spawned entities get their old ids, which components may hold. */
  redo({ spawned, removed, values, parents }: Changes): void {
    const world = this.#world;
    this.record(() => {
      const adopted = [...parents].filter(
        ([entity, parent]) => spawned.has(entity) || world.parents[entity] !== parent,
      );
      for (const [entity] of adopted) if (!spawned.has(entity)) world.setParent(entity, NO_ENTITY);
      for (const entity of removed) world.remove(entity);
      world.flushRemovals();
      for (const [entity, name] of spawned) {
        this.#dormant.delete(entity);
        world.restore(entity, name);
      }
      for (const [entity, type, each] of values) {
        if (each) world.add(entity, type, each);
        else world.removeComponent(entity, type);
      }
      for (const [entity, parent] of adopted) world.setParent(entity, parent);
    });
  }

  /** Keeps the ids of these spawned entities for `redo`, and gives up the rest. */
  reserve(entities: Set<Entity>): void {
    this.#saved = entities;
    for (const entity of this.#dormant) {
      if (entities.has(entity)) continue;
      this.#dormant.delete(entity);
      this.#world.release(entity);
    }
  }

  /** Whether a step made the entity, or changed that component of it. */
  wasChanged(entity: Entity, type: Component): boolean {
    return this.#spawned.has(entity) || !!this.#snapshots.get(type)?.modified.has(entity);
  }

  wasAdded(entity: Entity, type: Component): boolean {
    return this.#spawned.has(entity) || (this.wasChanged(entity, type) && !this.#snapshots.get(type)!.present[entity]);
  }

  edited(entity: Entity, type: Component): void {
    if (this.#undoing || isPresentation(this.#world, entity, type)) return;
    this.outsideChanges++;
    if (this.#hasRun) this.isReplayable = false;
  }

  created(entity: Entity): void {
    if (this.#recording) this.#spawned.add(entity);
  }

  touched(entity: Entity, type: Component): void {
    let snapshot = this.#snapshots.get(type);
    if (!snapshot) this.#snapshots.set(type, (snapshot = createSnapshot(type)));
    if (!this.#recording) {
      // Frames do not write what steps read, but a Scatter may place solid things in one.
      if (this.#world.systemsRunning === 0 || type === Collider || type === RigidBody) this.edited(entity, type);
      return snapshot.stale.add(entity);
    }
    if (type === Transform) this.moved.add(entity);
    if (!this.#spawned.has(entity)) snapshot.modified.add(entity);
  }

  removed(entity: Entity, name: string | undefined): boolean {
    const restorable = !this.#spawned.delete(entity) && this.#recording;
    if (restorable) this.#removed.set(entity, name);
    else for (const { modified } of this.#snapshots.values()) modified.delete(entity);
    if (this.#saved.has(entity)) this.#dormant.add(entity);
    return restorable || this.#saved.has(entity);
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
