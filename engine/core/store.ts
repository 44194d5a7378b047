// Component storage: typed arrays for hot data, shared immutable records for the rest.

import type { Component, Fields, Values } from "./component.ts";
import { deepEqual, frozen } from "./immutable.ts";

export type Entity = number;

export const MAX_ENTITIES = 250_000;
/** A freed id is reused only after this many more entities have been removed. */
export const ID_QUARANTINE = 50_000;

// Arrays are made at full size and so never move while a system holds them. Untouched pages cost no memory.
export const ENTITY_SLOTS = MAX_ENTITIES + ID_QUARANTINE + 1;

export interface Store {
  /** The lists that `world.touch` adds to. */
  readers: { add(entity: Entity): void; addAll(entities: ArrayLike<Entity>): void }[];
  /** Empty for a store of records. */
  arrays: Record<string, Float64Array>;
  get(entity: Entity): Values<Fields>;
  put(entity: Entity, values: Values<Fields>): void;
  read(entity: Entity, key: string): unknown;
  /** Copies in some fields, and returns whether any differed. */
  write(entity: Entity, changes: Values<Fields>): boolean;
}

function recordStore({ defaults }: Component): Store {
  const records: Values<Fields>[] = [];
  const get = (entity: Entity) => records[entity] ?? defaults;
  return {
    readers: [],
    arrays: {},
    get,
    put: (entity, values) => (records[entity] = frozen(values)),
    read: (entity, key) => get(entity)[key],
    write(entity, changes) {
      const record = get(entity);
      let copy: Record<string, unknown> | undefined;
      for (const key in changes) {
        const given = changes[key];
        // gl-matrix's vectors are typed arrays.
        const value =
          ArrayBuffer.isView(given) && Array.isArray(defaults[key]) ? Array.from(given as Float32Array) : given;
        if (!deepEqual(record[key], value)) (copy ??= { ...record })[key] = frozen(value);
      }
      if (copy) records[entity] = Object.freeze(copy);
      return !!copy;
    },
  };
}

function flatStore({ defaults }: Component): Store {
  const arrays: Store["arrays"] = {};
  for (const key in defaults) arrays[key] = new Float64Array(ENTITY_SLOTS * [defaults[key]].flat().length);

  function read(entity: Entity, key: string) {
    const array = arrays[key];
    const size = (array.length / ENTITY_SLOTS) | 0;
    if (size === 1) return array[entity];
    const vector: number[] = [];
    for (let i = 0; i < size; i++) vector.push(array[entity * size + i]);
    return vector;
  }

  function get(entity: Entity) {
    const values: Record<string, unknown> = {};
    for (const key in arrays) values[key] = read(entity, key);
    return values;
  }

  function write(entity: Entity, changes: Values<Fields>) {
    let differed = false;
    for (const key in changes) {
      const array = arrays[key];
      const size = (array.length / ENTITY_SLOTS) | 0;
      const value = changes[key];
      for (let i = 0; i < size; i++) {
        const element = size === 1 ? (value as number) : (value as number[])[i];
        differed ||= array[entity * size + i] !== element;
        array[entity * size + i] = element;
      }
    }
    return differed;
  }

  return { readers: [], arrays, get, put: write, read, write };
}

export const createStore = (type: Component): Store => (type.flat ? flatStore(type) : recordStore(type));
