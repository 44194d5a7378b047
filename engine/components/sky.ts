import * as v from "valibot";
import { component, type ValuesOf } from "../core/component.ts";
import { field } from "../core/fields.ts";
import { pictureRequest } from "./material.ts";

const picturesSchema = v.pipe(
  v.array(v.string()),
  v.check(({ length }) => [0, 1, 6].includes(length), "A sky is one panorama or six cube faces."),
);

export const Sky = component(
  "Sky",
  "The backdrop, and what mirrors reflect: a gradient, a panorama or a cube.",
  {
    pictures: field.data(
      picturesSchema,
      [],
      "One equirectangular panorama, or six faces: right, left, up, down, front (north) and back. None gives the gradient.",
    ),
    upsideDown: field.toggle(false, "For pictures stored bottom row first."),
    halfSize: field.number(0, "Half the edge of the cube, which is centred on this entity. 0 puts it infinitely far.", {
      min: 0,
      range: [0, 50],
    }),
    zenith: field.color("#3b6ea5", "The gradient straight up."),
    horizon: field.color("#c9dbea", "The gradient at the horizon."),
    nadir: field.color("#28313b", "The gradient straight down."),
  },
  ({ pictures }) => pictures.map(pictureRequest),
);

export type SkyValues = ValuesOf<typeof Sky>;
