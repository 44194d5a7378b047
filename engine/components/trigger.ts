import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Trigger = component("Trigger", "A volume that reports each Body that enters or leaves, at any speed.", {
  shape: field.choice(["sphere", "box", "cylinder"], "A cylinder's axis is Y."),
  size: field.vec3([1, 1, 1], "Its extent along the entity's own axes.", { min: 1e-6 }),
});
