// Groups of a component's fields that apply only to some entities. The inspector and the reference read them.

import type { Fields } from "./component.ts";
import type { FieldGroup } from "./fields.ts";

/** The condition that a field of the same entity, such as "Mesh.shape", has one of these values. */
export const is = (path: string, ...values: unknown[]) => ({ path, values });

/** Spread the result into a component's fields. Their paths do not change. */
export function fieldGroup<F extends Fields>(label: string, when: FieldGroup["when"], fields: F): F {
  const group = { label, when };
  for (const field of Object.values(fields)) field.group = group;
  return fields;
}
