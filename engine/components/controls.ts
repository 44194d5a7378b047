import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Controls = component(
  "Controls",
  "Lets the user move a camera, and one object, by mouse, touch and keys.",
  {
    mode: field.choice(
      ["orbit", "fly", "auto"],
      "`auto` leaves the camera to its Animator until the first drag or movement key takes over.",
    ),
    drag: field.choice(["camera", "object"], "What dragging and the wheel act on."),
    object: field.entity("The entity that can be turned, moved and scaled."),
    ground: field.entity("A terrain that the camera stays above."),
    speed: field.number(1, "Multiplies the flying speed, which otherwise suits the size of the scene.", {
      min: 0.001,
      max: 1000,
      range: [0.1, 4],
    }),
  },
);
