import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const Light = component("Light", "A light. Any number may be ambient; of the others, the first eight count.", {
  kind: field.choice(
    ["directional", "point", "ambient", "sun"],
    "A directional light shines from its position toward its parent's origin; a point light shines from its position; a sun is a directional light placed by `azimuth` and `elevation`.",
  ),
  color: field.color("#ffffff", "The light's colour."),
  intensity: field.number(1, "Multiplies the colour.", { min: 0, max: 1000, range: [0, 3] }),
  range: field.number(0, "The distance at which a point light has faded to half. 0 never fades.", { min: 0 }),
  azimuth: field.number(235, "A sun's compass bearing, clockwise from north.", { range: [0, 360], unit: "°" }),
  elevation: field.number(24, "A sun's height above the horizon.", { min: -90, max: 90, range: [-5, 90], unit: "°" }),
  shadows: field.toggle(
    false,
    "Whether terrain and meshes cast shadows from this light. Only the first sun or directional light can.",
  ),
  enabled: field.toggle(true, "Whether it shines."),
});
