import * as v from "valibot";
import { component } from "../core/component.ts";
import { field, textSchema } from "../core/fields.ts";

const isDate = (text: string) =>
  /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d)?(Z|[+-]\d\d:\d\d)?$/.test(text) &&
  !isNaN(Date.parse(text)) &&
  // Parsing rolls 30 February over into March.
  new Date(text.slice(0, 10)).toISOString().startsWith(text.slice(0, 10));

const dateSchema = v.pipe(
  textSchema,
  v.check((text) => !text || isDate(text), "Expected a date and time such as 2025-06-21T18:30+02:00."),
);

export const Light = component("Light", "A light. Any number may be ambient; of the others, the first eight count.", {
  kind: field.choice(
    ["directional", "point", "ambient", "sun"],
    "A directional light shines from its position toward its parent's origin; a point light shines from its position; a sun is a directional light placed by `azimuth` and `elevation`.",
  ),
  color: field.color("#ffffff", "The light's colour."),
  intensity: field.number(1, "Multiplies the colour.", { min: 0, max: 1000, range: [0, 3] }),
  range: field.number(0, "The distance at which a point light has faded to half. 0 never fades.", { min: 0 }),
  date: {
    ...field.text(
      "",
      "A date and time such as 2025-06-21T18:30+02:00, which put a sun where it truly is over a terrain with coordinates. With no offset it is local solar time.",
    ),
    schema: dateSchema,
  },
  azimuth: field.number(235, "A sun's compass bearing, clockwise from north.", { range: [0, 360], unit: "°" }),
  elevation: field.number(24, "A sun's height above the horizon.", { min: -90, max: 90, range: [-5, 90], unit: "°" }),
  shadows: field.toggle(
    false,
    "Whether terrain and meshes cast shadows from this light. Only the first sun or directional light can.",
  ),
  enabled: field.toggle(true, "Whether it shines."),
});
