// The entities of one level. bitECS tracks who has what; the values, names and parents are kept here.

import * as ecs from "bitecs";
import type { Assets } from "./assets.ts";
import { createClock } from "./clock.ts";
import { readChanges, type Component, type Fields, type FlatComponent, type Inputs, type Values } from "./component.ts";
import { createQuarantinedIndex } from "./entity-index.ts";
import { descendsFrom } from "./hierarchy.ts";
import { combine, type Game } from "./game.ts";
import { ValidationError, unknownName } from "./validation.ts";
import { createStore, ENTITY_SLOTS, MAX_ENTITIES, type ChangeList, type Entity, type Store } from "./store.ts";

/** bitECS never hands out this id, so it can mean "none". */
export const NO_ENTITY: Entity = 0;

/** Hears of every change to a world, so that it can undo some of them. */
export interface Observer {
  created(entity: Entity): void;
  touched(entity: Entity, type: Component): void;
  /** Returns whether to keep the entity's id for `revive`. */
  removed(entity: Entity, name: string): boolean;
}

export class World {
  readonly clock = createClock(() => this.wake());
  readonly assets: Assets;
  /** The systems and shaders that it runs with. */
  readonly game: Required<Game>;
  /** Every component that this world's levels, paths and inspector know, by name. */
  readonly components: ReadonlyMap<string, Component>;
  readonly parents = new Uint32Array(ENTITY_SLOTS);
  readonly children = new Map<Entity, Set<Entity>>();
  /** Rises when an id is freed, so that a stale handle can tell. */
  readonly generations = new Uint32Array(ENTITY_SLOTS);
  /** Numbers the entities in the order that they were made, whatever ids they got. */
  readonly births = new Float64Array(ENTITY_SLOTS);
  entityCount = 0;
  /** Decides what `random` gives. */
  seed = 1;
  /** @internal */
  observer: Observer | undefined;
  /** Asks whatever runs this world for frames at the full rate. Every change does so by itself. */
  wake = (): void => {};

  readonly #ids = createQuarantinedIndex({ added: () => {}, removed: () => false });
  readonly #ecs = ecs.createWorld(this.#ids.index);
  readonly #stores = new Map<Component, Store>();
  readonly #names = new Map<Entity, string>();
  readonly #byName = new Map<string, Entity>();
  readonly #queries = new Map<string, { types: Component[]; entities: readonly Entity[] }>();
  readonly #queried = new Set<Component>();
  readonly #doomed = new Set<Entity>();
  readonly #buried = new Set<Entity>();
  #born = 0;
  #revision = 0;

  constructor(components: readonly Component[], assets: Assets, game: Game = {}) {
    this.game = combine([game]);
    this.components = new Map([...components, ...this.game.components].map((type) => [type.name, type]));
    const clash = [...components, ...this.game.components].find((type) => this.components.get(type.name) !== type);
    if (clash) throw new Error(`Two components are named "${clash.name}".`);
    this.assets = assets;
    assets.onArrival = () => this.wake();
  }

  /** Rises with every change. An unchanged world is not redrawn. */
  get revision(): number {
    return this.#revision;
  }
  set revision(revision: number) {
    this.#revision = revision;
    this.wake();
  }

  /** Makes an entity with no components. `spawn` is the usual way to make one. */
  create(name?: string): Entity {
    if (this.entityCount + this.#buried.size >= MAX_ENTITIES)
      throw new ValidationError(`A level holds at most ${MAX_ENTITIES} entities.`);
    if (name !== undefined && this.#byName.has(name))
      throw new ValidationError(`Two entities are named "${name}".`, ["name"]);
    const entity = ecs.addEntity(this.#ecs);
    this.births[entity] = this.#born++;
    this.#admit(entity, name);
    this.observer?.created(entity);
    return entity;
  }

  /** @internal Brings back, with no components, an entity whose id the observer kept. */
  revive(entity: Entity, name: string): void {
    this.#buried.delete(entity);
    this.generations[entity]--;
    this.#admit(entity, name.startsWith("#") ? undefined : name);
  }

  /** Removes an entity and its children once the running system returns, so it is safe inside a loop. */
  remove(entity: Entity): void {
    if (this.exists(entity)) this.#doomed.add(entity);
    this.wake();
  }

  flushRemovals(): void {
    if (this.#doomed.size > 0) this.#destroy(this.#doomed);
  }

  /** @internal Removes at once an entity that no loop can have seen yet. */
  discard(entity: Entity): void {
    this.#destroy(new Set([entity]));
  }

  #destroy(doomed: Set<Entity>): void {
    for (const entity of doomed) {
      for (const child of this.children.get(entity) ?? []) doomed.add(child);
      for (const type of this.componentsOf(entity)) this.removeComponent(entity, type);
      this.#detach(entity);
      this.children.delete(entity);
      const name = this.nameOf(entity);
      this.#byName.delete(name);
      this.#names.delete(entity);
      this.generations[entity]++;
      this.entityCount--;
      if (this.observer?.removed(entity, name)) this.#buried.add(entity);
      else ecs.removeEntity(this.#ecs, entity);
    }
    doomed.clear();
  }

  exists(entity: Entity): boolean {
    return ecs.entityExists(this.#ecs, entity) && !this.#buried.has(entity);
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

  componentNamed(name: string): Component {
    const type = this.components.get(name);
    if (!type) throw new ValidationError(unknownName("component", name, this.components.keys()));
    return type;
  }

  /** Pass `NO_ENTITY` to detach. The child keeps its Transform, which is now relative to the new parent. */
  setParent(child: Entity, parent: Entity): void {
    this.#checkExists(child);
    if (parent !== NO_ENTITY) this.#checkExists(parent);
    if (descendsFrom(this, parent, child))
      throw new ValidationError(`"${this.nameOf(child)}" would be its own ancestor.`);
    this.#detach(child);
    this.parents[child] = parent;
    if (parent !== NO_ENTITY) this.children.set(parent, (this.children.get(parent) ?? new Set<Entity>()).add(child));
    for (const type of this.componentsOf(child)) this.touch(child, type);
  }

  /** The entities that have all of these, oldest first. The list is a snapshot, so spawning inside a loop over it is safe. */
  query(...types: Component[]): readonly Entity[] {
    const key = types.length === 1 ? types[0].name : types.map(({ name }) => name).join();
    let found = this.#queries.get(key);
    if (!found) {
      found = {
        types,
        entities: Array.from(ecs.query(this.#ecs, types)).sort((a, b) => this.births[a] - this.births[b]),
      };
      this.#queries.set(key, found);
      for (const type of types) this.#queried.add(type);
    }
    return found.entities;
  }

  has(entity: Entity, type: Component): boolean {
    return ecs.hasComponent(this.#ecs, entity, type);
  }

  componentsOf(entity: Entity): Component[] {
    return ecs.getEntityComponents(this.#ecs, entity) as Component[];
  }

  /** Gives an entity a component, with every field written, since ids are reused. */
  add<F extends Fields>(entity: Entity, type: Component<F>, values: Values<F> = type.defaults): void {
    this.#checkExists(entity);
    this.store(type).put(entity, values);
    ecs.addComponent(this.#ecs, entity, type);
    this.#membershipChanged(entity, type);
  }

  removeComponent(entity: Entity, type: Component): void {
    if (!this.has(entity, type)) return;
    ecs.removeComponent(this.#ecs, entity, type);
    this.#membershipChanged(entity, type);
  }

  /** The entity's values, or the defaults if it lacks the component. Change them with `set`. */
  get<F extends Fields>(entity: Entity, type: Component<F>): Values<F> {
    return this.has(entity, type) ? (this.store(type).get(entity) as Values<F>) : type.defaults;
  }

  /** Changes some fields, written as in a level file, and adds the component if the entity lacks it. */
  set<F extends Fields>(entity: Entity, type: Component<F>, values: Inputs<F> | Partial<Values<F>>): void {
    const changes = readChanges(type, values);
    if (!this.has(entity, type)) this.add(entity, type);
    if (this.store(type).write(entity, changes)) this.touch(entity, type);
  }

  /** A flat component's arrays: `position[3 * entity + 1]` is a y. Call `touch` for what you write. */
  arrays<F extends Fields>(type: FlatComponent<F>): Record<keyof F, Float64Array> {
    return this.store(type).arrays as Record<keyof F, Float64Array>;
  }

  /** Marks one entity's component, or that of a whole list, as changed. */
  touch(entities: Entity | readonly Entity[], type: Component): void {
    const { changed } = this.store(type);
    const { observer } = this;
    this.revision++;
    if (typeof entities === "number") {
      changed.add(entities);
      return observer?.touched(entities, type);
    }
    changed.addAll(entities);
    if (observer) for (const entity of entities) observer.touched(entity, type);
  }

  changed(type: Component): ChangeList {
    return this.store(type).changed;
  }

  store(type: Component): Store {
    let store = this.#stores.get(type);
    if (!store) this.#stores.set(type, (store = createStore(type)));
    return store;
  }

  #checkExists(entity: Entity): void {
    if (!this.exists(entity)) throw new Error(`Entity ${entity} does not exist. It may have been removed.`);
  }

  #admit(entity: Entity, name?: string): void {
    this.entityCount++;
    if (name === undefined) return;
    this.#names.set(entity, name);
    this.#byName.set(name, entity);
  }

  #detach(child: Entity): void {
    const siblings = this.children.get(this.parents[child]);
    siblings?.delete(child);
    if (siblings?.size === 0) this.children.delete(this.parents[child]);
    this.parents[child] = NO_ENTITY;
  }

  #membershipChanged(entity: Entity, type: Component): void {
    this.touch(entity, type);
    if (!this.#queried.delete(type)) return;
    for (const [key, { types }] of this.#queries) if (types.includes(type)) this.#queries.delete(key);
  }
}

/** State that a system keeps for each world. It is made on first use and goes with the world. */
export function perWorld<State>(create: (world: World) => State): (world: World) => State {
  const states = new WeakMap<World, State>();
  return (world) => {
    if (!states.has(world)) states.set(world, create(world));
    return states.get(world) as State;
  };
}
