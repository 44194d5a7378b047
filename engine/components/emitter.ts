import { component, type ValuesOf } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Emitter = component("Emitter", "Emits particles. The entity's scale sizes the effect.", {
  kind: field.choice(["smoke", "fire", "sparks", "dust", "snow"], "Snow falls all around the camera."),
  amount: field.number(1, "Multiplies the count.", { min: 0, max: 50, range: [0, 4] }),
  size: field.number(1, "Multiplies each particle's size.", { min: 0, range: [0, 4] }),
  color: field.color("#ffffff", "Unless white, replaces the kind's colour."),
  area: field.vec3([0, 0, 0], "The box that they start in.", { min: 0 }),
  wind: field.vec3([0, 0, 0], "In world units a second."),
  burst: field.toggle(false, "Emits all at once, at `start`."),
  start: field.number(0, "When it starts. A stream with 0 is already flowing.", { min: 0, unit: "s" }),
  stop: field.number(0, "When a stream stops. 0 is never.", { min: 0, unit: "s" }),
  seed: field.number(1, "Seeds the particles.", { min: 0, max: 2 ** 31, range: [0, 100], integer: true }),
});

export type EmitterValues = ValuesOf<typeof Emitter>;
