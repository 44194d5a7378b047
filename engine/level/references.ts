// Validates the entities, templates and paths that a level refers to, and finds the files that it needs.

import { settingsReferences, type Reference } from "../core/fields.ts";
import type { AssetRequest } from "../core/assets.ts";
import type { Component, Fields, Values } from "../core/component.ts";
import { checked, ValidationError, withPath, type JsonPath } from "../core/validation.ts";
import { isOrphan, needsAfter, property } from "../core/property.ts";
import type { Entity } from "../core/store.ts";
import { trackReferences } from "../core/track.ts";
import type { World } from "../core/world.ts";
import type { Level, PanelItem } from "./schema.ts";
import { MAX_NESTING, templateNamed, allTemplates } from "./prefab.ts";

function valueReferences(
  path: string | undefined,
  pathAt: JsonPath,
  values: object = {},
  valuesAt: JsonPath = [],
): Reference[] {
  if (path === undefined) return [];
  const reference = { at: pathAt, path };
  const labelled = Object.entries(values).map(([label, value]) => ({
    ...reference,
    value,
    valueAt: [...valuesAt, label],
  }));
  return [reference, ...labelled];
}

function panelReferences({ path, options, choices = {}, items = [] }: PanelItem, at: JsonPath): Reference[] {
  return [
    ...valueReferences(path, [...at, "path"], options, [...at, "options"]),
    ...Object.entries(choices).flatMap(([label, settings]) => settingsReferences(settings, [...at, "choices", label])),
    ...items.flatMap((item, index) => panelReferences(item, [...at, "items", index])),
  ];
}

/** The references in everything but the entities. */
export function levelReferences({ slots, panel, keys, reel, edits }: Level): Reference[] {
  return [
    ...Object.entries(slots).flatMap(([name, { path, set }]) => [
      ...valueReferences(path, ["slots", name, "path"]),
      ...settingsReferences(set, ["slots", name, "set"]),
    ]),
    ...panel.flatMap((item, index) => panelReferences(item, ["panel", index])),
    ...Object.entries(keys).flatMap(([key, { set, toggle, cycle, values, multiply, hiddenBy }]) => [
      ...settingsReferences(set, ["keys", key, "set"]),
      ...settingsReferences(hiddenBy, ["keys", key, "hiddenBy"]),
      ...(toggle === undefined ? [] : [{ at: ["keys", key, "toggle"], path: toggle, value: true }]),
      ...valueReferences(cycle, ["keys", key, "cycle"], values, ["keys", key, "values"]),
      ...(multiply === undefined ? [] : [{ at: ["keys", key, "multiply"], path: multiply, kind: "number" as const }]),
    ]),
    ...trackReferences(reel.tracks, ["reel", "tracks"]),
    ...settingsReferences(reel.baseEdits, ["reel", "baseEdits"]),
    ...settingsReferences(edits, ["edits"]),
  ];
}

/** The references in one entity's component, with JSON paths relative to that component. */
function componentReferences(world: World, entity: Entity, type: Component): Reference[] {
  const values = world.get(entity, type);
  return Object.keys(values).flatMap((key) => withPrefix([key], type.fields[key].references?.(values[key]) ?? []));
}

function withPrefix(at: JsonPath, references: Reference[]): Reference[] {
  return references.map((each) => ({
    ...each,
    at: [...at, ...each.at],
    ...("valueAt" in each && { valueAt: [...at, ...each.valueAt!] }),
  }));
}

/** Throws a ValidationError for the first bad reference, and returns the files that their values would need. */
export function checkReferences(
  world: World,
  references: readonly Reference[],
  self?: Entity,
  nesting = 0,
): AssetRequest[] {
  if (nesting > MAX_NESTING) throw new ValidationError(`Settings nest at most ${MAX_NESTING} deep.`);
  return references.flatMap((reference) => {
    if ("entity" in reference) return withPath(reference.at, () => (world.entity(reference.entity), []));
    if ("template" in reference) return withPath(reference.at, () => (templateNamed(world, reference.template), []));
    const { at, path, kind, valueAt = at } = reference;
    const target = withPath(at, () => property(world, path, self));
    const isPoint = target.field.kind === "vector" && (target.field.initial as number[]).length === 3;
    if (kind && (kind === "point" ? !isPoint : target.field.kind !== kind))
      throw new ValidationError(`${target.path} is not a ${kind}.`, at);
    if (!("value" in reference)) return [];
    const value = checked(target.field.schema, reference.value, valueAt);
    const nested = withPath(valueAt, () =>
      checkReferences(world, target.field.references?.(value) ?? [], target.entity, nesting + 1),
    );
    return [...needsAfter(world, [[target, value]]), ...nested];
  });
}

/** Checks the references of an entity and its descendants. */
export function checkSubtree(world: World, entity: Entity): void {
  for (const type of world.componentsOf(entity))
    if (type.hasReferences)
      withPath([type.name], () => checkReferences(world, componentReferences(world, entity, type), entity));
  [...(world.children.get(entity) ?? [])].forEach((child, index) =>
    withPath(["children", index], () => checkSubtree(world, child)),
  );
}

/** Alike entities share their records, so each distinct pair of a component and its related one is asked once. */
function neededBy(world: World, type: Component, entities: readonly Entity[]): AssetRequest[] {
  const pairs = new Map<Values<Fields>, Set<Values<Fields> | undefined>>();
  const add = (values?: Values<Fields>, related?: Values<Fields>) =>
    values && pairs.set(values, (pairs.get(values) ?? new Set<typeof related>()).add(related));
  for (const entity of entities) add(world.get(entity, type), type.related && world.get(entity, type.related));
  for (const { values } of allTemplates(world)) add(values.get(type), type.related && values.get(type.related));
  return [...pairs].flatMap(([values, related]) => [...related].flatMap((each) => type.needs!(values, each)));
}

/** The files that the world draws with now, or will as its templates spawn and its Animators and cameras change it. */
export function filesInUse(world: World): AssetRequest[] {
  return [...world.components.values()].flatMap((type) => {
    const entities = type.needs || type.hasReferences ? world.query(type) : [];
    const own = type.needs ? neededBy(world, type, entities) : [];
    if (!type.hasReferences) return own;
    const paths = (entity: Entity) =>
      componentReferences(world, entity, type).filter((each) => "path" in each && !isOrphan(world, each.path));
    return [...own, ...entities.flatMap((entity) => checkReferences(world, paths(entity), entity))];
  });
}
