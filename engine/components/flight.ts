import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Flight = component(
  "Flight",
  "Plans a camera's flight from a terrain's heights, and writes it into the camera's Animator as keyframes.",
  {
    style: field.choice(
      ["tour", "orbit", "low pass"],
      "Opens on the whole, approaches the most striking relief and circles it; or only circles it; or skims the ground toward it.",
    ),
    terrain: field.entity("The terrain."),
    sun: field.entity("A sun to place so that the subject is lit from the side, until the user moves it."),
    seconds: field.number(20, "The length of the film. A shorter way home follows, so that the flight loops.", {
      min: 1,
      max: 3600,
      range: [10, 90],
      unit: "s",
    }),
  },
);
