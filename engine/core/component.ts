// A component is declared once; its type, validation, widgets, saving and reference all come from the declaration.

import type { AssetRequest } from "./assets.ts";
import { isStoredForm, withinLimits, type Field } from "./fields.ts";
import { deepEqual, frozen } from "./immutable.ts";
import { checked, ValidationError, unknownName } from "./validation.ts";

export type Fields = Record<string, Field<unknown, unknown>>;

/** The stored values of a component: `ValuesOf<typeof Material>`. */
export type ValuesOf<C extends Component> = Values<C["fields"]>;
export type Values<F extends Fields> = { readonly [Name in keyof F]: F[Name]["initial"] };
/** What may be written for a component in a level or passed to `spawn`. */
export type Inputs<F extends Fields> = {
  [Name in keyof F]?: F[Name] extends Field<unknown, infer Input> ? Input : never;
};

export interface Component<F extends Fields = Fields> {
  name: string;
  help: string;
  fields: F;
  defaults: Values<F>;
  /** Stored in typed arrays rather than as shared records. */
  flat: boolean;
  /** Some field can refer to an entity, a template or a path. */
  hasReferences: boolean;
  /** The files that these values need. */
  needs?(values: Values<F>, related?: Values<Fields>): AssetRequest[];
  /** Another component on which those files depend. `needs` gets the entity's values for it. */
  related?: Component;
}

export interface FlatComponent<F extends Fields = Fields> extends Component<F> {
  flat: true;
}

/** Declares a component whose values are immutable records, shared by entities until one of them changes. */
export function component<F extends Fields>(
  name: string,
  help: string,
  fields: F,
  needs?: (values: Values<F>, related?: Values<Fields>) => AssetRequest[],
  related?: Component,
): Component<F> {
  const defaults = Object.fromEntries(Object.entries(fields).map(([key, { initial }]) => [key, initial])) as Values<F>;
  const hasReferences = Object.values(fields).some(({ references }) => references);
  return { name, help, fields, hasReferences, defaults: frozen(defaults), flat: false, needs, related };
}

/** Declares a component of numbers and vectors that change every frame. Systems reach it through `world.arrays`. */
export function flatComponent<F extends Record<string, Field<number | readonly number[], unknown>>>(
  name: string,
  help: string,
  fields: F,
): FlatComponent<F> {
  return { ...component(name, help, fields), flat: true };
}

export function fieldOf({ name, fields }: Component, key: string): Field<unknown, unknown> {
  if (!Object.hasOwn(fields, key))
    throw new ValidationError(unknownName(`${name} field`, key, Object.keys(fields)), [key]);
  return fields[key];
}

/** Consecutive entities with equal descriptions share one record, and so every cache that is keyed on it. */
const lastRead = new WeakMap<Values<Fields>, { changes: unknown[]; values: Values<Fields> }>();

/** gl-matrix's vectors are typed arrays. */
const plain = (value: unknown) => (ArrayBuffer.isView(value) ? Array.from(value as Float32Array) : value);

/** These are copied into arrays and never shared, so they are not frozen. Vectors within their limits skip the schema. */
function readFlatValues(type: Component, given: Values<Fields>, base: Values<Fields>): Values<Fields> {
  const values: Record<string, unknown> = { ...base };
  for (const key of Object.keys(given)) {
    const [field, value] = [fieldOf(type, key), plain(given[key])];
    if (value === undefined) continue;
    const isValid =
      Array.isArray(value) && isStoredForm(field, value) && value.every((each) => withinLimits(field, each) === each);
    values[key] = isValid ? value.slice() : checked(field.schema, value, [key]);
  }
  return values;
}

/** Validates a component's fields from a level or `spawn`, and merges them over `base`. */
export function readValues(type: Component, given: unknown, base = type.defaults): Values<Fields> {
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    throw new ValidationError(`Expected an object of ${type.name} fields.`);
  }
  if (type.flat) return readFlatValues(type, given as Values<Fields>, base);
  const changes: [string, unknown][] = [];
  for (const [key, value] of Object.entries(given)) {
    const { schema } = fieldOf(type, key);
    if (value !== undefined) changes.push([key, frozen(checked(schema, plain(value), [key]))]);
  }
  if (changes.length === 0) return base;
  const last = lastRead.get(base);
  if (last && deepEqual(last.changes, changes)) return last.values;
  const values = { ...base };
  for (const [key, value] of changes) values[key] = value;
  lastRead.set(base, { changes, values });
  return Object.freeze(values);
}

/** What `world.set` stores. Values already in their stored form skip the schema, and so the field's limits. */
export function readChanges(type: Component, given: Values<Fields>): Values<Fields> {
  let changes: Record<string, unknown> = given;
  for (const key in given) {
    const value = given[key];
    const field = type.fields[key];
    if (field && isStoredForm(field, value)) continue;
    const { schema } = fieldOf(type, key);
    if (changes === given) changes = { ...given };
    try {
      if (value === undefined) delete changes[key];
      else changes[key] = checked(schema, value);
    } catch (error) {
      throw new ValidationError(`${type.name}.${key}: ${(error as Error).message}`);
    }
  }
  return changes;
}

/** A cache key: equal for records that differ only in the ignored fields. */
export function signature<F extends Fields>(
  type: Component<F>,
  values: Values<F>,
  ignored: readonly (keyof F)[],
): string {
  let text = "";
  for (const key in type.defaults) {
    if (values[key] !== type.defaults[key] && !ignored.includes(key)) text += key + JSON.stringify(values[key]);
  }
  return text;
}
