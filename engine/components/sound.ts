import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Sound = component(
  "Sound",
  "A sound that loops, or that waits for `playSound`. The main camera is the listener.",
  {
    source: field.file("The audio."),
    loop: field.toggle(false, "Plays for as long as the clock runs."),
    volume: field.number(1, "How loud it is.", { min: 0, max: 1 }),
    rate: field.number(1, "Multiplies speed and pitch.", { min: 0.25, max: 4 }),
    range: field.number(0, "Places it at the entity, fading beyond this distance. 0 is heard everywhere.", { min: 0 }),
    fullSpeed: field.number(0, "Makes a loop rise with the camera's speed, up to this one, as wind does.", { min: 0 }),
  },
);
