// The kinds of field that a component can have. Validation, widgets, the JSON Schema and the reference read these.

import * as v from "valibot";
import { oneOf, type JsonPath } from "./validation.ts";

export type Vec2 = readonly [number, number];
export type Vec3 = readonly [number, number, number];
export type Vec4 = readonly [number, number, number, number];

/** Copies a gl-matrix result into a fixed-length tuple. */
export const toVec3 = (vector: ArrayLike<number>): Vec3 => [vector[0], vector[1], vector[2]];

/** An entity, template or path that a value refers to. It is validated, and its files are loaded, with the level. */
export type Reference =
  | { at: JsonPath; entity: string }
  | { at: JsonPath; template: string }
  | { at: JsonPath; path: string; kind?: Field["kind"] | "point"; value?: unknown; valueAt?: JsonPath };

export interface NumberOptions {
  /** Hard limits: a value outside them is refused. */
  min?: number;
  max?: number;
  /** What a slider covers. Values beyond it are still valid. */
  range?: Vec2;
  integer?: boolean;
  unit?: string;
}

export interface FieldGroup {
  label: string;
  /** The group applies while all of these conditions hold. */
  when: readonly { path: string; values: readonly unknown[] }[];
}

/** `Value` is what is stored; `Input` is what may be written for it. */
export interface Field<Value = unknown, Input = Value> extends NumberOptions {
  kind: "number" | "vector" | "color" | "toggle" | "choice" | "text" | "file" | "entity" | "data";
  initial: Value;
  help: string;
  schema: v.GenericSchema<Input, Value>;
  /** The names that a choice offers. */
  options?: readonly string[];
  group?: FieldGroup;
  references?(this: void, value: Value): Reference[];
}

// Far beyond any scene, and far enough inside 32-bit floats that products of a few stay finite.
const LARGEST = 1e12;
const MAX_LISTED_FILES = 1000;

function numberSchema({ min = -LARGEST, max = LARGEST, integer }: NumberOptions): v.GenericSchema<number> {
  const bounded = v.pipe(
    v.number(({ received }) => `Expected a number, not ${received}.`),
    v.minValue(min, ({ received }) => `${received} is below the least value, ${min}.`),
    v.maxValue(max, ({ received }) => `${received} is above the greatest value, ${max}.`),
  );
  return integer ? v.pipe(bounded, v.integer("Expected a whole number.")) : bounded;
}

function vectorSchema<Vector>(size: number, options: NumberOptions): v.GenericSchema<Vector> {
  const message = `Expected a list of ${size} numbers.`;
  const schema: v.GenericSchema = v.pipe(v.array(numberSchema(options), message), v.length(size, message));
  return schema as v.GenericSchema<Vector>;
}

const COLOR_MESSAGE = 'Expected a colour: "#rrggbb", or [red, green, blue] from 0 to 1.';
const channel = (hex: string, index: number) => parseInt(hex.slice(1 + 2 * index, 3 + 2 * index), 16) / 255;

export const colorSchema: v.GenericSchema<Vec3 | string, Vec3> = v.union(
  [
    v.pipe(
      v.string(),
      v.regex(/^#[0-9a-fA-F]{6}$/, COLOR_MESSAGE),
      v.transform((hex): Vec3 => [channel(hex, 0), channel(hex, 1), channel(hex, 2)]),
    ),
    vectorSchema<Vec3>(3, { min: 0, max: 1 }),
  ],
  COLOR_MESSAGE,
);

export const textSchema = v.string(({ received }) => `Expected text in quotes, not ${received}.`);

function vector<Vector extends readonly number[]>(
  initial: Vector,
  help: string,
  options: NumberOptions = {},
): Field<Vector, ArrayLike<number>> {
  return { kind: "vector", initial, help, schema: vectorSchema<Vector>(initial.length, options), ...options };
}

/** Declares the fields of a component. Each takes its default value, then one sentence of help. */
export const field = {
  number(initial: number, help: string, options: NumberOptions = {}): Field<number> {
    return { kind: "number", initial, help, schema: numberSchema(options), ...options };
  },
  vec2: vector<Vec2>,
  vec3: vector<Vec3>,
  vec4: vector<Vec4>,
  /** Written as "#rrggbb" or three numbers; stored as three numbers from 0 to 1. */
  color(initial: Vec3 | string, help: string): Field<Vec3, Vec3 | string> {
    return { kind: "color", initial: v.parse(colorSchema, initial), help, schema: colorSchema, min: 0, max: 1 };
  },
  toggle(initial: boolean, help: string): Field<boolean> {
    const schema = v.boolean(({ received }) => `Expected true or false, not ${received}.`);
    return { kind: "toggle", initial, help, schema };
  },
  /** One of a few names. The first is the default. */
  choice<const Name extends string>(options: readonly Name[], help: string): Field<Name> {
    return { kind: "choice", initial: options[0], help, options, schema: oneOf(options) };
  },
  text(initial: string, help: string): Field<string> {
    return { kind: "text", initial, help, schema: textSchema };
  },
  /** A file's address, relative to the level. Empty for none. */
  file(help: string): Field<string> {
    return { ...field.text("", help), kind: "file" };
  },
  /** As `file`, or a list of files that make one thing together. */
  files(help: string): Field<string | readonly string[]> {
    const list = v.pipe(
      v.array(textSchema),
      v.minLength(1, "The list is empty."),
      v.maxLength(MAX_LISTED_FILES, `A list holds at most ${MAX_LISTED_FILES} files.`),
    );
    const schema = v.union([textSchema, list], "Expected a file's address in quotes, or a list of them.");
    return { kind: "file", initial: "", help, schema: schema as v.GenericSchema<string | readonly string[]> };
  },
  /** Another entity's name. Empty for none. */
  entity(help: string): Field<string> {
    const references = (entity: string) => (entity ? [{ at: [], entity }] : []);
    return { ...field.text("", help), kind: "entity", references };
  },
  /** The name of one of the level's templates. Empty for none. */
  template(help: string): Field<string> {
    const references = (template: string) => (template ? [{ at: [], template }] : []);
    return { ...field.text("", help), references };
  },
  /** Any JSON that a valibot schema describes. */
  data<Input, Value>(
    schema: v.GenericSchema<Input, Value>,
    initial: NoInfer<Input>,
    help: string,
    references?: (value: Value) => Reference[],
  ): Field<Value, Input> {
    return { kind: "data", initial: v.parse(schema, initial), help, schema, references };
  },
};

/** A quick test of type and shape, for hot paths. It ignores limits. */
export function isStoredForm({ kind, initial, options }: Field<unknown, unknown>, value: unknown): boolean {
  if (kind === "number") return typeof value === "number" && !Number.isNaN(value);
  if (kind === "choice") return options!.includes(value as string);
  if (kind !== "vector" && kind !== "color")
    return typeof value === typeof initial && typeof value !== "object" && kind !== "data";
  const vector = value as number[] | undefined;
  if (vector?.length !== (initial as number[]).length) return false;
  for (let i = 0; i < vector.length; i++) if (!Number.isFinite(vector[i])) return false;
  return true;
}

/** Clamps a computed number to a field's hard limits. */
export function withinLimits({ min = -LARGEST, max = LARGEST, integer }: NumberOptions, value: number): number {
  return Math.min(max, Math.max(min, integer ? Math.round(value) : value));
}

/** A `{ path: value }` object, as keys, presets and camera overrides use. */
export type Settings = Readonly<Record<string, unknown>>;
export const settingsSchema: v.GenericSchema<Settings> = v.record(
  v.string(),
  v.unknown(),
  'Expected { "path": value }.',
);

export function settingsReferences(settings: Settings = {}, at: JsonPath = []): Reference[] {
  return Object.entries(settings).map(([path, value]) => ({ at: [...at, path], path, value }));
}
