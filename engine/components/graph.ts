import * as v from "valibot";
import { component } from "../core/component.ts";
import { field } from "../core/fields.ts";
import { shape } from "../core/validation.ts";

const seriesSchema = v.array(
  shape({ label: v.string(), path: v.string(), unit: v.optional(v.string()), factor: v.optional(v.number()) }),
);

export const Graph = component("Graph", "An inset of the player that plots animated numbers against time.", {
  enabled: field.toggle(true, "Whether it shows."),
  title: field.text("", "Its heading."),
  seconds: field.number(10, "The length of time that it covers.", { min: 0.1, max: 3600, unit: "s" }),
  series: field.data(
    seriesSchema,
    [],
    "`{ label, path, unit, factor }` for each curve; the value is multiplied by `factor`.",
    (series) => series.map(({ path }, i) => ({ at: [i, "path"], path })),
  ),
});
