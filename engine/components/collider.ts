import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Collider = component("Collider", "Makes an entity solid.", {
  shape: field.choice(
    ["auto", "box", "sphere", "capsule", "cylinder", "hull", "mesh", "terrain"],
    "`auto` follows the Mesh.",
  ),
  size: field.vec3([0, 0, 0], "Its extent along each axis. 0 fits the Mesh.", { min: 0 }),
  offset: field.vec3([0, 0, 0], "Moves it from the middle of the Mesh."),
  friction: field.number(0.6, "0 is ice.", { min: 0, range: [0, 2] }),
  bounce: field.number(0, "The share of speed that a bounce keeps.", { min: 0, max: 1 }),
});
