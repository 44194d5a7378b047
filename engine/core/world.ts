// The entities of one level. It is a bitECS world, so bitECS's functions take it. Values, names and parents are kept
// here, and follow bitECS through its observers, whichever API made the change.

import * as ecs from "bitecs";
import type { Assets } from "./assets.ts";
import { createClock } from "./clock.ts";
import { readChanges, type Component, type Fields, type FlatComponent, type Inputs, type Values } from "./component.ts";
import { createQuarantinedIndex } from "./entity-index.ts";
import { combine, type Game } from "./game.ts";
import { descendsFrom, reparent } from "./hierarchy.ts";
import { createSortedQuery, type QueryTerm } from "./sorted-query.ts";
import { createStore, ENTITY_SLOTS, MAX_ENTITIES, type Entity, type Store } from "./store.ts";
import { unknownName, ValidationError, type JsonPath } from "./validation.ts";

/** bitECS never hands out this id, so it can mean "none". */
export const NO_ENTITY: Entity = 0;

export function checkEntityCount(count: number, at?: JsonPath): void {
  if (count > MAX_ENTITIES) throw new ValidationError(`A level holds at most ${MAX_ENTITIES} entities.`, at);
}

/** Is told of every change to a world, so that it can undo some of them. */
export interface Journal {
  /** Whether a step made the entity, or gave it that component. */
  wasAdded(entity: Entity, type: Component): boolean;
  created(entity: Entity): void;
  touched(entity: Entity, type: Component): void;
  /** The user has changed a value, or reset it. */
  edited(entity: Entity, type: Component): void;
  /** Returns whether to reserve the entity's id for `restore`. */
  removed(entity: Entity, name: string | undefined): boolean;
}

/** What a rule's `changeLevel` asks of whatever runs the world. */
export interface LevelChange {
  level: string | { entities: readonly Readonly<Record<string, unknown>>[]; [key: string]: unknown };
  edits: Readonly<Record<string, unknown>>;
  /** Takes the next level's world before it runs. */
  prepare(this: void, next: World): void;
}

export class World {
  readonly clock = createClock(() => this.wake());
  readonly assets: Assets;
  /** The systems and shaders that it runs with. */
  readonly game: Required<Game>;
  /** The components that its levels, paths and inspector know, by name: those declared to it, and those it has met. */
  readonly components: ReadonlyMap<string, Component>;
  readonly parents = new Uint32Array(ENTITY_SLOTS);
  readonly children = new Map<Entity, Set<Entity>>();
  /** Numbers the entities in order of creation. Ids are reused in the end, so a long-lived handle keeps this too. */
  readonly births = new Float64Array(ENTITY_SLOTS);
  entityCount = 0;
  /** Rises with every change. An unchanged world is not redrawn. */
  revision = 0;
  /** The width over the height of the picture that is being made. A Flight is framed for it. */
  aspect = 16 / 9;
  /** The seed of `random`. */
  seed = 1;
  /** @internal */
  journal: Journal | undefined;
  /** @internal Above 0 within a list of systems. */
  systemsRunning = 0;
  /** Ends idle throttling. Every change to the world calls it. */
  wake = (): void => {};
  /** @internal Loads the level that a rule asked for. */
  loadNext: (change: LevelChange) => Promise<void> = async () => {};

  readonly #ids = createQuarantinedIndex({
    added: (entity) => this.#onEntityAdded(entity),
    removed: (entity) => this.#onEntityRemoved(entity),
  });
  readonly #query = createSortedQuery(this);
  readonly #components = new Map<string, Component>();
  readonly #stores = new Map<Component, Store>();
  readonly #names = new Map<Entity, string>();
  readonly #byName = new Map<string, Entity>();
  readonly #pendingRemovals: Entity[] = [];
  readonly #reservedIds = new Set<Entity>();
  #nextBirth = 0;
  /** Set while `add` calls bitECS, so that the observer leaves its values in place. */
  #valuesWritten = false;

  constructor(components: readonly Component[], assets: Assets, game: Game = {}) {
    ecs.createWorld<object>(this, this.#ids.index);
    this.game = combine([game]);
    const types = [...components, ...this.game.components];
    this.components = this.#components;
    this.declare(types);
    const clash = types.find((type) => this.components.get(type.name) !== type);
    if (clash) throw new Error(`Two components are named "${clash.name}".`);
    this.assets = assets;
    assets.onArrival = () => this.wake();
  }

  /** @internal Makes components known by name. A name that is taken keeps its meaning. */
  declare(types: readonly Component[]): void {
    for (const type of types) this.store(type);
  }

  /** Makes an entity with no components. `spawn` is the usual way to make one. */
  create(name?: string): Entity {
    if (name !== undefined && this.#byName.has(name))
      throw new ValidationError(`Two entities are named "${name}".`, ["name"]);
    const entity = ecs.addEntity(this);
    if (name === undefined) return entity;
    this.#byName.set(name, entity);
    this.#names.set(entity, name);
    return entity;
  }

  /** @internal Brings back, with no components, an entity whose id the journal reserved. */
  restore(entity: Entity, name?: string): void {
    this.#ids.reuseNext(entity);
    this.create(name !== undefined && this.#byName.has(name) ? undefined : name);
  }

  /** @internal Frees an id that the journal reserved. */
  release(entity: Entity): void {
    this.#reservedIds.delete(entity);
    this.#ids.free(entity);
  }

  /** Removes an entity and its children once the running system returns, so it is safe inside a loop. */
  remove(entity: Entity): void {
    if (this.exists(entity)) this.#pendingRemovals.push(entity);
    this.wake();
  }

  flushRemovals(): void {
    const pending = this.#pendingRemovals;
    // The list grows as it is read, since each removal queues the entity's children.
    for (let i = 0; i < pending.length; i++) ecs.removeEntity(this, pending[i]);
    if (pending.length > 0) pending.length = 0;
    ecs.commitRemovals(this);
  }

  /** @internal Removes at once a newly made entity, and its descendants. */
  discard(entity: Entity): void {
    for (const child of this.children.get(entity) ?? []) this.discard(child);
    ecs.removeEntity(this, entity);
  }

  exists(entity: Entity): boolean {
    return ecs.entityExists(this, entity);
  }

  /** An entity with no name goes by `#` and its id. */
  nameOf(entity: Entity): string {
    return this.#names.get(entity) ?? `#${entity}`;
  }

  find(name: string): Entity | undefined {
    if (!name.startsWith("#")) return this.#byName.get(name);
    const entity = Number(name.slice(1));
    return this.exists(entity) ? entity : undefined;
  }

  /** Like `find`, but a missing entity is an error that suggests the nearest name. */
  entity(name: string): Entity {
    const entity = this.find(name);
    if (entity === undefined) throw new ValidationError(unknownName("entity", name, this.#byName.keys()));
    return entity;
  }

  /** Pass `NO_ENTITY` to detach. The child keeps its Transform, which is now relative to the new parent. */
  setParent(child: Entity, parent: Entity): void {
    this.#checkExists(child);
    if (parent !== NO_ENTITY) this.#checkExists(parent);
    if (descendsFrom(this, parent, child))
      throw new ValidationError(`"${this.nameOf(child)}" would be its own ancestor.`);
    reparent(this, child, parent);
    for (const type of this.componentsOf(child)) this.touch(child, type);
  }

  /** The entities that match, oldest first. The list is a snapshot, so spawning inside a loop over it is safe. */
  query(...terms: QueryTerm[]): readonly Entity[] {
    return this.#query(terms);
  }

  has(entity: Entity, type: Component): boolean {
    return ecs.hasComponent(this, entity, type);
  }

  /** Its declared components, leaving out plain bitECS ones. */
  componentsOf(entity: Entity): Component[] {
    return ecs.getEntityComponents(this, entity).filter((type) => this.#stores.has(type));
  }

  /** Gives an entity a component, or replaces it. The values are complete and already checked. */
  add<F extends Fields>(entity: Entity, type: Component<F>, values: Values<F> = type.defaults): void {
    this.#checkExists(entity);
    this.store(type).put(entity, values);
    if (this.has(entity, type)) return this.touch(entity, type);
    this.#valuesWritten = true;
    ecs.addComponent(this, entity, type);
    this.#valuesWritten = false;
  }

  removeComponent(entity: Entity, type: Component): void {
    if (this.exists(entity)) ecs.removeComponent(this, entity, type);
  }

  /** The entity's values, or the defaults if it lacks the component. Change them with `set`. */
  get<F extends Fields>(entity: Entity, type: Component<F>): Values<F> {
    return this.has(entity, type) ? (this.store(type).get(entity) as Values<F>) : type.defaults;
  }

  /** Changes some fields, written as in a level file, and adds the component if the entity lacks it. */
  set<F extends Fields>(entity: Entity, type: Component<F>, values: Inputs<F> | Partial<Values<F>>): void {
    const changes = readChanges(type, values);
    const store = this.store(type);
    const isNew = !this.has(entity, type);
    if (isNew) store.put(entity, type.defaults);
    const changed = store.write(entity, changes);
    // Added last, so that `onAdd` observers see the values.
    if (isNew) this.add(entity, type, store.get(entity) as Values<F>);
    else if (changed) this.touch(entity, type);
  }

  /** A flat component's arrays: `position[3 * entity + 1]` is a y. Call `touch` for what you write. */
  arrays<F extends Fields>(type: FlatComponent<F>): Record<keyof F, Float64Array> {
    return this.store(type).arrays as Record<keyof F, Float64Array>;
  }

  /** Marks one entity's component, or that of a whole list, as changed. */
  touch(entities: Entity | ArrayLike<Entity>, type: Component): void {
    const { journal } = this;
    const { readers } = this.store(type);
    this.revision++;
    this.wake();
    if (typeof entities === "number") {
      for (const reader of readers) reader.add(entities);
      return journal?.touched(entities, type);
    }
    for (const reader of readers) reader.addAll(entities);
    if (journal) for (let i = 0; i < entities.length; i++) journal.touched(entities[i], type);
  }

  /** @internal */
  store(type: Component): Store {
    return this.#stores.get(type) ?? this.#register(type);
  }

  #register(type: Component): Store {
    const store = createStore(type);
    this.#stores.set(type, store);
    if (!this.#components.has(type.name)) this.#components.set(type.name, type);
    const initialize = (entity: Entity) => {
      // Ids are reused, and would keep their old values.
      if (!this.#valuesWritten) store.put(entity, type.defaults);
      this.#valuesWritten = false;
      this.touch(entity, type);
    };
    ecs.query(this, [type], ecs.noCommit).forEach(initialize);
    ecs.observe(this, ecs.onAdd(type), initialize);
    ecs.observe(this, ecs.onRemove(type), (entity) => this.touch(entity, type));
    ecs.observe(this, ecs.onSet(type), (entity, values) => this.set(entity, type, values));
    ecs.observe(this, ecs.onGet(type), (entity) => this.get(entity, type));
    return store;
  }

  #checkExists(entity: Entity): void {
    if (!this.exists(entity)) throw new Error(`Entity ${entity} does not exist. It may have been removed.`);
  }

  #onEntityAdded(entity: Entity): void {
    const restored = this.#reservedIds.delete(entity);
    checkEntityCount(this.entityCount + this.#reservedIds.size + 1);
    if (!restored) this.births[entity] = this.#nextBirth++;
    this.entityCount++;
    this.journal?.created(entity);
  }

  #onEntityRemoved(entity: Entity): boolean {
    for (const child of this.children.get(entity) ?? []) this.remove(child);
    reparent(this, entity, NO_ENTITY);
    const name = this.#names.get(entity);
    if (name !== undefined) {
      this.#byName.delete(name);
      this.#names.delete(entity);
    }
    this.entityCount--;
    const reserved = !!this.journal?.removed(entity, name);
    if (reserved) this.#reservedIds.add(entity);
    return reserved;
  }
}

/** State that a system keeps for each world. It is made on first use, and freed with the world. */
export function perWorld<State>(create: (world: World) => State): (world: World) => State {
  const states = new WeakMap<World, State>();
  return (world) => {
    if (!states.has(world)) states.set(world, create(world));
    return states.get(world) as State;
  };
}
