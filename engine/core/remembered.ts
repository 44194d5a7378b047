// Values that persist in localStorage.

import type { Field } from "./fields.ts";
import { checked } from "./validation.ts";

/**
 * A value that outlasts the page, such as a best time. Raise `version` to disregard what was stored before.
 * Damaged storage gives the field's default, and where storage is blocked or full the value lasts for the visit.
 */
export function remembered<Value>(name: string, version: number, field: Field<Value, unknown>): { value: Value } {
  const key = `ridgeline:${name}`;
  let unsaved: { value: Value } | undefined;
  return {
    get value() {
      if (unsaved) return unsaved.value;
      try {
        const stored = JSON.parse(localStorage.getItem(key) ?? "");
        return stored.version === version ? checked(field.schema, stored.value) : field.initial;
      } catch {
        return field.initial;
      }
    },
    set value(given) {
      unsaved = { value: checked(field.schema, given) };
      try {
        localStorage.setItem(key, JSON.stringify({ version, ...unsaved }));
        unsaved = undefined;
      } catch {
        // Storage is blocked or full, so the value stays in memory.
      }
    },
  };
}
