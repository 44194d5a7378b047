import * as v from "valibot";
import { component, type ValuesOf } from "../core/component.ts";
import { fieldGroup, is } from "../core/field-groups.ts";
import { field } from "../core/fields.ts";
import { pictureRequest } from "./material.ts";

const picturesSchema = v.pipe(
  v.array(v.string()),
  v.check(({ length }) => [0, 1, 6].includes(length), "A sky is one panorama or six cube faces."),
);

export const Sky = component(
  "Sky",
  "The backdrop, and what mirrors reflect: a gradient, a panorama, a cube or an atmosphere.",
  {
    atmosphere: field.toggle(
      false,
      "Draws a daylight sky that follows the sun. It colours the sunlight, adds ambient light and haze, and has the scene lit in linear light and tone mapped.",
    ),
    ...fieldGroup("Backdrop", [is("Sky.atmosphere", false)], {
      pictures: field.data(
        picturesSchema,
        [],
        "One equirectangular panorama, or six faces: right, left, up, down, front (north) and back. None gives the gradient.",
      ),
      upsideDown: field.toggle(false, "For pictures stored bottom row first."),
      halfSize: field.number(
        0,
        "Half the edge of the cube, which is centred on this entity. 0 puts it infinitely far.",
        {
          min: 0,
          range: [0, 50],
        },
      ),
      zenith: field.color("#3b6ea5", "The gradient straight up."),
      horizon: field.color("#c9dbea", "The gradient at the horizon."),
      nadir: field.color("#28313b", "The gradient straight down."),
    }),
    ...fieldGroup("Daylight", [is("Sky.atmosphere", true)], {
      haze: field.number(1, "The air's density. 1 suits the terrain's size.", { min: 0, max: 100, range: [0, 4] }),
      mist: field.number(
        0.05,
        "How far a floor of cloud reaches over the border of an inland terrain, as a fraction of its size. 0 leaves the terrain a block, with no floor.",
        { min: 0, max: 0.5, range: [0, 0.2] },
      ),
      clouds: field.number(0.45, "How much of the atmosphere has high cloud.", { min: 0, max: 1 }),
      exposure: field.number(1, "Multiplies light before tone mapping.", { min: 0, max: 100, range: [0.25, 3] }),
    }),
  },
  ({ pictures }) => pictures.map(pictureRequest),
);

export type SkyValues = ValuesOf<typeof Sky>;
