// Entity descriptions, from a level file or from code, compiled to prefabs: validated once, then instantiated cheaply.

import * as v from "valibot";
import type { builtIn } from "../components/built-in.ts";
import { Transform } from "../components/transform.ts";
import { readValues, type Component, type Fields, type Inputs, type Values } from "../core/component.ts";
import { textSchema } from "../core/fields.ts";
import { checked, unknownName, ValidationError, withPath } from "../core/validation.ts";
import type { Entity } from "../core/store.ts";
import { checkEntityCount, perWorld, type World } from "../core/world.ts";

type BuiltInInputs = { [Name in keyof typeof builtIn]?: Inputs<(typeof builtIn)[Name]["fields"]> };

/** Each other key is a component's name, holding the fields that differ from the template's or the defaults. */
export interface EntityDescription extends BuiltInInputs {
  name?: string;
  /** An entity, or its name. */
  parent?: string | Entity;
  /** One of the level's templates, to start from. */
  template?: string;
  /** Made with it, as its children. A child "wing" of "glider" is named "glider/wing". */
  children?: readonly EntityDescription[];
  [component: string]: unknown;
}

/** A validated description, merged over its template. */
export interface Prefab {
  name?: string;
  values: Map<Component, Values<Fields>>;
  children: Prefab[];
  /** Entities in its subtree, and that subtree's depth. */
  size: number;
  depth: number;
}

export const MAX_NESTING = 64;

/** The keys of a description that are not components. */
const STRUCTURE = ["name", "parent", "template", "children"];

export const nameSchema = v.pipe(
  v.string("A name is text in quotes."),
  v.regex(/^[^.#][^.]*$/, 'A name is not empty, has no ".", and does not start with "#".'),
  v.notValue("clock", '"clock" is reserved.'),
);

const templatesOf = perWorld(() => ({
  described: new Map<string, unknown>(),
  resolved: new Map<string, Prefab | "resolving">(),
}));

/** Checks the templates, and makes them available to `spawn`. */
export function addTemplates(world: World, templates: Readonly<Record<string, unknown>>): void {
  for (const [name, description] of Object.entries(templates)) templatesOf(world).described.set(name, description);
  for (const name of Object.keys(templates)) templateNamed(world, name);
}

/** The templates that have been used or checked, with their descendants. */
export function allTemplates(world: World): Prefab[] {
  const prefabs = new Set([...templatesOf(world).resolved.values()].filter((each) => each !== "resolving"));
  for (const { children } of prefabs) for (const child of children) prefabs.add(child);
  return [...prefabs];
}

/** The values that the templates, and their children, give to a component. */
export function templateValues(world: World, type: Component): Values<Fields>[] {
  return allTemplates(world)
    .map(({ values }) => values.get(type))
    .filter((values) => values !== undefined);
}

export function templateNamed(world: World, name: string, nesting = 0): Prefab {
  const { described, resolved } = templatesOf(world);
  const known = resolved.get(name);
  if (known === "resolving") throw new ValidationError(`The template "${name}" includes itself.`);
  if (known) return known;
  if (!described.has(name)) throw new ValidationError(unknownName("template", name, described.keys()));
  resolved.set(name, "resolving");
  const prefab = withPath(["templates", name], () => prefabOf(world, described.get(name), nesting + 1), "root");
  resolved.set(name, prefab);
  return prefab;
}

/** Whether any of these entities, or their children, has a component that the world does not know. */
export function hasUnknownComponent(world: World, descriptions: readonly unknown[]): boolean {
  const lists = new Set([descriptions as (EntityDescription | null)[]]);
  for (const list of lists) {
    for (const description of list) {
      for (const key in description) if (!world.components.has(key) && !STRUCTURE.includes(key)) return true;
      if (Array.isArray(description?.children)) lists.add(description.children);
    }
  }
  return false;
}

export function prefabOf(world: World, description: unknown, nesting = 0): Prefab {
  if (typeof description !== "object" || description === null || Array.isArray(description)) {
    throw new ValidationError("An entity is an object of components.");
  }
  const tooDeep = () =>
    new ValidationError(`Children and templates nest at most ${MAX_NESTING} deep. Use "parent" for longer chains.`);
  if (nesting > MAX_NESTING) throw tooDeep();
  const { name, template, children = [] } = description as EntityDescription;
  const base =
    template === undefined
      ? undefined
      : withPath(["template"], () => templateNamed(world, checked(textSchema, template), nesting));
  if (!Array.isArray(children)) throw new ValidationError("Expected a list of entities.", ["children"]);

  const values: Prefab["values"] = base ? new Map(base.values) : new Map().set(Transform, Transform.defaults);
  for (const key of Object.keys(description)) {
    const given = (description as EntityDescription)[key];
    if (STRUCTURE.includes(key) || given === undefined) continue;
    const type = world.components.get(key);
    if (!type)
      throw new ValidationError(unknownName("component", key, [...world.components.keys(), ...STRUCTURE]), [key]);
    const merged = withPath([key], () => readValues(type, given, values.get(type)));
    values.set(type, merged);
  }
  if (nesting > 0 && "parent" in description)
    throw new ValidationError('Only an entity in "entities" can name a parent.', ["parent"]);
  const own = children.map((child, index) => withPath(["children", index], () => prefabOf(world, child, nesting + 1)));
  const all = [...(base?.children ?? []), ...own];
  const size = all.reduce((sum, child) => sum + child.size, 1);
  const depth = all.reduce((deepest, child) => Math.max(deepest, child.depth + 1), 0);
  checkEntityCount(size);
  if (depth > MAX_NESTING) throw tooDeep();
  if (name !== undefined) checked(nameSchema, name, ["name"]);
  return { name, values, children: all, size, depth };
}

export function instantiate(world: World, { values, children }: Prefab, name?: string): Entity {
  const entity = world.create(name);
  for (const [type, record] of values) world.add(entity, type, record);
  try {
    for (const child of children)
      world.setParent(instantiate(world, child, name && child.name && `${name}/${child.name}`), entity);
  } catch (error) {
    world.discard(entity);
    throw error;
  }
  return entity;
}
