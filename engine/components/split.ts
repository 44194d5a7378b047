import * as v from "valibot";
import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";
import { shape } from "../core/validation.ts";

const comparisonSchema = v.nullable(shape({ path: v.string(), left: v.unknown(), right: v.unknown() }));

export const Split = component("Split", "Divides a camera's view to compare two values of one property.", {
  enabled: field.toggle(false, "Whether the view is divided."),
  divider: field.number(0.5, "Where the halves meet, as a fraction of the width.", { min: 0, max: 1 }),
  compare: field.data(
    comparisonSchema,
    null,
    "`{ path, left, right }`: the property, and its value on each side.",
    (compare) =>
      compare
        ? (["left", "right"] as const).map((side) => ({
            at: ["path"],
            path: compare.path,
            value: compare[side],
            valueAt: [side],
          }))
        : [],
  ),
});
