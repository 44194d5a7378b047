import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Physics = component("Physics", "The level's physics settings.", {
  gravity: field.vec3([0, -9.81, 0], "The acceleration of a fall."),
});
