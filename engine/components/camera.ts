import { component } from "../core/component.ts";
import { field, settingsReferences, settingsSchema } from "../core/fields.ts";

export const Camera = component(
  "Camera",
  "Draws the scene into a viewport. Near and far planes are fitted to the scene.",
  {
    enabled: field.toggle(true, "Whether it draws."),
    projection: field.choice(
      ["perspective", "orthographic"],
      "An orthographic view is as large as the perspective one is at the target, so switching keeps the framing.",
    ),
    fov: field.number(45, "The field of view across the viewport's shorter side.", {
      min: 1,
      max: 150,
      range: [15, 100],
      unit: "°",
    }),
    target: field.vec3([0, 0, 0], "The point that it looks at, in the same space as its position."),
    aim: field.choice(
      ["target", "rotation"],
      "Turns toward `target`, keeping its roll, or looks along its Transform's -Z.",
    ),
    viewport: field.vec4(
      [0, 0, 1, 1],
      "Left, bottom, width and height, as fractions of the picture. Smaller ones draw later.",
      { min: 0, max: 1 },
    ),
    background: field.color("#0d1117", "The colour where nothing is drawn."),
    showColliders: field.toggle(false, "Outlines what is solid."),
    overrides: field.data(
      settingsSchema,
      {},
      "`{ path: value }` settings that hold in this camera's view only.",
      settingsReferences,
    ),
  },
);
