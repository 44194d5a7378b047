import * as v from "valibot";
import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";
import { TERRAIN_POINT_SCHEMAS } from "./terrain-point.ts";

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
    route: field.entity("A Route to follow, and to draw as it goes, whenever that has a file."),
    subject: field.data(
      v.nullable(v.union(TERRAIN_POINT_SCHEMAS, "Expected { lat, lon }, or [east, south] from 0 to 1.")),
      null,
      "What to film when there is no route: a place, or shares of the way east and south. Null finds a summit.",
    ),
    seconds: field.number(
      0,
      "The film's length. 0 is 20 s, or up to 60 for a route. A way back follows, so it loops.",
      {
        min: 0,
        max: 3600,
        range: [0, 90],
        unit: "s",
      },
    ),
  },
);
