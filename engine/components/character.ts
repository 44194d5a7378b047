import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Character = component("Character", "Walks on Colliders. Its position is its feet.", {
  move: field.vec3([0, 0, 0], "The velocity that it walks at. Y is ignored."),
  acceleration: field.vec2([40, 12], "On the ground, and in the air.", { min: 0 }),
  height: field.number(1.75, "Its height.", { min: 0.01 }),
  radius: field.number(0.35, "Its radius.", { min: 0.001 }),
  step: field.number(0.4, "The highest step that it climbs.", { min: 0 }),
  slope: field.number(50, "The steepest slope that it stands on.", { min: 0, max: 85, unit: "°" }),
  strength: field.number(600, "The force that it pushes with.", { min: 0, unit: "N" }),
  grounded: field.toggle(false, "Set while it stands on something."),
});
