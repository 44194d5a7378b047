import { flatComponent } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Velocity = flatComponent("Velocity", "The motion of a RigidBody or Character.", {
  linear: field.vec3([0, 0, 0], "Along the world's axes.", { unit: "m/s" }),
  angular: field.vec3([0, 0, 0], "About the world's axes.", { unit: "°/s" }),
});
