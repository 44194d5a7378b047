// Lists a component's fields as the inspector and the reference show them.

import type { Fields } from "../core/component.ts";
import type { FieldGroup } from "../core/fields.ts";

/** Field names by group, in the order declared. The ungrouped are under `undefined`. */
export function keysByGroup(fields: Fields): Map<FieldGroup | undefined, string[]> {
  const groups = new Map<FieldGroup | undefined, string[]>();
  for (const [key, { group }] of Object.entries(fields)) groups.set(group, [...(groups.get(group) ?? []), key]);
  return groups;
}
