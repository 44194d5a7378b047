import * as v from "valibot";
import { component } from "../core/component.ts";
import { field, textSchema } from "../core/fields.ts";
import { shape } from "../core/validation.ts";
import { TERRAIN_POINT_SCHEMAS } from "./terrain-point.ts";

const atSchema = v.union(
  [...TERRAIN_POINT_SCHEMAS, textSchema],
  "Expected { lat, lon }, [east, south] from 0 to 1, or an entity's name.",
);

export const Labels = component("Labels", "Names over places. An earlier one hides a later one.", {
  enabled: field.toggle(true, "Whether they show."),
  terrain: field.entity("The terrain that they stand on, and fade behind."),
  places: field.data(
    v.array(shape({ name: textSchema, at: atSchema })),
    [],
    "`{ name, at }` for each: at `{ lat, lon }`, `[east, south]` as shares of the terrain, or an entity's name.",
  ),
  waypoints: field.toggle(true, "Adds the route's waypoints."),
});
