import { flatComponent } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Transform = flatComponent(
  "Transform",
  "Where an entity is, relative to its parent. Every entity has one.",
  {
    position: field.vec3([0, 0, 0], "X is east, Y is up and Z is south."),
    rotation: field.vec3([0, 0, 0], "Pitch, yaw and roll, about X, Y and Z. Roll applies first and yaw last.", {
      unit: "°",
    }),
    scale: field.vec3([1, 1, 1], "Scale along each of the entity's own axes."),
  },
);
