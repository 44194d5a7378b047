import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const RigidBody = component("RigidBody", "Makes an entity fall and collide.", {
  mass: field.number(1, "Its mass.", { min: 0.001, range: [0.1, 100], unit: "kg" }),
  gravity: field.number(1, "Multiplies gravity.", { range: [0, 3] }),
  damping: field.vec2([0, 0.2], "Slows its motion, and its spin.", { min: 0 }),
  upright: field.toggle(false, "Stops it turning."),
});
