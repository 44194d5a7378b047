import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Chase = component("Chase", "Makes a Camera that has no parent follow an entity.", {
  target: field.entity("What it follows. Empty to stop."),
  offset: field.vec3([0, 2, 8], "Where it sits: right of, above and behind the target."),
  aim: field.vec3([0, 0, 0], "What it looks at, as the same kind of offset."),
  lag: field.number(0.3, "How long it takes to turn after its target.", { min: 0, range: [0, 2], unit: "s" }),
  follow: field.vec3([0.5, 1, 0.25], "The fraction of the target's pitch, yaw and roll that it follows.", {
    min: 0,
    max: 1,
  }),
  ground: field.entity("A terrain that it stays above."),
});
