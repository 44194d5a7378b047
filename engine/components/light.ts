import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Light = component("Light", "A light. Any number may be ambient; of the others, the first eight count.", {
  kind: field.choice(
    ["directional", "point", "ambient"],
    "A directional light shines from its position toward its parent's origin; a point light shines from its position.",
  ),
  color: field.color("#ffffff", "The light's colour."),
  intensity: field.number(1, "Multiplies the colour.", { min: 0, max: 1000, range: [0, 3] }),
  range: field.number(0, "The distance at which a point light has faded to half. 0 never fades.", { min: 0 }),
  enabled: field.toggle(true, "Whether it shines."),
});
