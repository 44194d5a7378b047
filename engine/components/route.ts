import type { AssetRequest } from "../core/assets.ts";
import { component, type ValuesOf } from "../core/component.ts";
import { field } from "../core/fields.ts";

export const routeRequest = ({ source }: { source: string }): AssetRequest<"route"> | undefined =>
  source ? { source, as: "route" } : undefined;

export const Route = component(
  "Route",
  "Draws a GPS track on a terrain that has coordinates.",
  {
    source: field.file("A GPX, KML, KMZ, GeoJSON, TCX or FIT file."),
    terrain: field.entity("The terrain."),
    progress: field.number(1, "The share that is travelled. The rest is faint.", { min: 0, max: 1 }),
    color: field.color("#ff5a1f", "Of the line."),
    width: field.number(5, "Pixels, at 720 on the shorter side.", { min: 0, max: 100, range: [1, 12] }),
    marker: field.toggle(true, "Marks the point reached."),
    visible: field.toggle(true, "Whether it is drawn."),
  },
  (values) => [routeRequest(values) ?? []].flat(),
);

export type RouteValues = ValuesOf<typeof Route>;
