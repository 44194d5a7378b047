// What a level's key bindings come to.

import { withinLimits, type Settings } from "../core/fields.ts";
import { checked, unknownName } from "../core/validation.ts";
import { property } from "../core/property.ts";
import type { World } from "../core/world.ts";
import type { Binding, Level } from "./schema.ts";

/** Keys go by the character that they type, in either case. */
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

/** Whether a path holds that value now. The value is as a level would write it. */
export function hasValue(world: World, path: string, value: unknown): boolean {
  const target = property(world, path);
  return JSON.stringify(target.read()) === JSON.stringify(checked(target.field.schema, value));
}

const briefly = (value: number) =>
  value < 1 && Number.isInteger(1 / value) ? `1/${1 / value}` : String(Number(value.toPrecision(7)));

/** The settings that a press makes now, and a note that says what happened. */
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
    results.push(briefly(product));
  }
  return { settings, note: results.length > 0 ? `${help}: ${results.join(", ")}` : help };
}
