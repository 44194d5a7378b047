// Resolves a level's key bindings to edits.

import { withinLimits, type Settings } from "../core/fields.ts";
import { checked, unknownName } from "../core/validation.ts";
import { property } from "../core/property.ts";
import type { World } from "../core/world.ts";
import type { Binding, Level } from "./schema.ts";

/** Keys match by the character that they type, ignoring case. */
export function bindingFor({ keys }: Level, key: string): Binding | undefined {
  const matches = (name: string) => name.toLowerCase() === key.toLowerCase();
  return Object.entries(keys).find(([name, { also = [] }]) => matches(name) || also.some(matches))?.[1];
}

/** Like `bindingFor`, but a key that does nothing is an error that suggests the nearest. */
export function requireBinding(level: Level, key: string): Binding {
  const binding = bindingFor(level, key);
  if (!binding) throw new Error(unknownName("key", key, Object.keys(level.keys)));
  return binding;
}

/** Whether a path has that value, written as in a level file. */
export function hasValue(world: World, path: string, value: unknown): boolean {
  const target = property(world, path);
  return JSON.stringify(target.read()) === JSON.stringify(checked(target.field.schema, value));
}

const formatValue = (value: number) =>
  value < 1 && Number.isInteger(1 / value) ? `1/${1 / value}` : String(Number(value.toPrecision(7)));

/** The edits that a key press makes now, and a message that describes them. */
export function settingsForKey(
  world: World,
  { help, set, toggle, cycle, values = {}, multiply, by = 1 }: Binding,
): { settings: Settings; note: string } {
  const settings = { ...set };
  const results: string[] = [];
  if (toggle !== undefined) {
    settings[toggle] = !property(world, toggle).read();
    results.push(settings[toggle] ? "on" : "off");
  }
  if (cycle !== undefined) {
    const labelled = Object.entries(values);
    const [label, value] =
      labelled[(labelled.findIndex(([, each]) => hasValue(world, cycle, each)) + 1) % labelled.length];
    settings[cycle] = value;
    results.push(label);
  }
  if (multiply !== undefined) {
    const target = property(world, multiply);
    const product = withinLimits(target.field, (target.read() as number) * by);
    settings[multiply] = product;
    results.push(formatValue(product));
  }
  return { settings, note: results.length > 0 ? `${help}: ${results.join(", ")}` : help };
}
