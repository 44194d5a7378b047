// Property paths: `entity.Component.field`, with `.y` for one element, or `clock.field`. Each is compiled once.

import type { AssetRequest } from "./assets.ts";
import { Clock } from "./clock.ts";
import { fieldOf, type Component } from "./component.ts";
import { field as declare, type Field } from "./fields.ts";
import { checked, ValidationError, unknownName } from "./validation.ts";
import type { Entity } from "./store.ts";
import { NO_ENTITY, perWorld, type World } from "./world.ts";

export interface Property {
  /** The full path, starting with the entity's name. */
  path: string;
  entity: Entity;
  type: Component;
  key: string;
  field: Field<unknown, unknown>;
  /** The paths whose values overlap this one's, itself included. */
  overlaps: readonly string[];
  /** The value before anything was written through a path: the level file's. */
  original: unknown;
  /** False once the entity is gone; writes are then dropped. */
  alive(): boolean;
  read(this: void): unknown;
  write(value: unknown): void;
}

const compiled = perWorld(() => new Map<string, Property>());

function elementNames({ kind, initial }: Field<unknown, unknown>): string[] {
  if (kind === "color") return ["r", "g", "b"];
  return kind === "vector" ? ["x", "y", "z", "w"].slice(0, (initial as number[]).length) : [];
}

function clockProperty(world: World, path: string, key: string): Property {
  const clock = world.clock as unknown as Record<string, unknown>;
  return {
    path,
    entity: NO_ENTITY,
    type: Clock,
    key,
    field: fieldOf(Clock, key),
    overlaps: [path],
    original: clock[key],
    alive: () => true,
    read: () => clock[key],
    write: (value) => (clock[key] = value),
  };
}

function componentOf(world: World, entity: Entity, name: string): Component {
  const type = world.components.get(name);
  if (type && world.has(entity, type)) return type;
  const own = world.componentsOf(entity).map((each) => each.name);
  const misspelt = unknownName("component", name, own);
  throw new ValidationError(
    !type && misspelt.endsWith("?") ? misspelt : `"${world.nameOf(entity)}" has no ${name} component.`,
  );
}

function fieldProperty(world: World, path: string, entity: Entity, type: Component, key: string): Property {
  const field = fieldOf(type, key);
  const store = world.store(type);
  const birth = world.births[entity];
  const alive = () => world.exists(entity) && world.births[entity] === birth;
  return {
    path,
    entity,
    type,
    key,
    field,
    overlaps: [path, ...elementNames(field).map((name) => `${path}.${name}`)],
    original: store.read(entity, key),
    alive,
    read: () => store.read(entity, key),
    write(value) {
      if (alive() && store.write(entity, { [key]: value })) world.touch(entity, type);
    },
  };
}

function elementProperty(vector: Property, name: string): Property {
  const names = elementNames(vector.field);
  const index = names.indexOf(name);
  if (index < 0) throw new ValidationError(unknownName(`element of ${vector.key}`, name, names));
  const { initial, help, min, max, range, unit } = vector.field;
  const path = `${vector.path}.${name}`;
  return {
    ...vector,
    path,
    field: declare.number((initial as number[])[index], help, { min, max, range, unit }),
    overlaps: [path, vector.path],
    original: (vector.original as number[])[index],
    read: () => (vector.read() as number[])[index],
    write: (value) => vector.write((vector.read() as number[]).with(index, value as number)),
  };
}

function compile(world: World, path: string): Property {
  const parts = path.split(".");
  if (parts[0] === Clock.name && parts.length === 2) return clockProperty(world, path, parts[1]);
  if (parts.length === 4) return elementProperty(property(world, parts.slice(0, 3).join(".")), parts[3]);
  if (parts.length !== 3)
    throw new ValidationError(`"${path}" is not a path such as "terrain.Material.color" or "clock.paused".`);
  const entity = world.entity(parts[0]);
  return fieldProperty(world, path, entity, componentOf(world, entity, parts[1]), parts[2]);
}

/** The accessor for a path. One that starts with a component's name belongs to `self`. */
export function property(world: World, path: string, self?: Entity): Property {
  if (self !== undefined && world.components.has(path.split(".", 1)[0])) path = `${world.nameOf(self)}.${path}`;
  let found = compiled(world).get(path);
  if (!found?.alive()) compiled(world).set(path, (found = compile(world, path)));
  return found;
}

/** Whether the entity that a path names is not in the world. */
export function isOrphan(world: World, path: string): boolean {
  const [owner] = path.split(".", 1);
  return owner !== Clock.name && !world.components.has(owner) && world.find(owner) === undefined;
}

/** A property with a value that has been checked for it. */
export type Assignment = readonly [Property, unknown];

export function assignment(world: World, path: string, value: unknown, self?: Entity): Assignment {
  const target = property(world, path, self);
  return [target, checked(target.field.schema, value)];
}

/** The files that would be needed once all of these assignments were made. */
export function needsAfter(world: World, assignments: readonly Assignment[]): AssetRequest[] {
  const changes = new Map<Entity, Map<Component, Record<string, unknown>>>();
  for (const [{ entity, type, key, field }, value] of assignments) {
    if (!type.needs) continue;
    const after = changes.get(entity) ?? new Map<Component, Record<string, unknown>>();
    // One element of a vector names no file.
    const change = field === type.fields[key] && { [key]: value };
    changes.set(entity, after.set(type, { ...(after.get(type) ?? world.get(entity, type)), ...change }));
  }
  return [...changes].flatMap(([entity, after]) => {
    const valuesOf = (type: Component) => after.get(type) ?? world.get(entity, type);
    return world
      .componentsOf(entity)
      .filter((type) => after.has(type) || (type.related && after.has(type.related)))
      .flatMap((type) => type.needs!(valuesOf(type), type.related && valuesOf(type.related)));
  });
}
