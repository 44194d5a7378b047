// Coordinate reference systems, and conversion between their coordinates and places.

import type { Ellipsoid, Place } from "./place.ts";

export type Point = [x: number, y: number];

/** Plain data, so that it crosses from a worker. */
export interface Crs {
  /** For people, such as "EPSG:32610". */
  name: string;
  /** A PROJ string or WKT. Without one, x and y are a place's own longitude and latitude. */
  definition?: string;
  /** Whether x and y are degrees of longitude and latitude. */
  geographic: boolean;
  /** What its places lie on, where that is not the Earth. */
  planet?: Ellipsoid;
}

/** Both directions give NaN outside the projection's domain. */
export interface Projection {
  forward(place: Place): Point;
  inverse(point: Point): Place;
}

/** By definition. */
const projections = new Map<string | undefined, Projection>([
  [undefined, { forward: ({ lat, lon }) => [lon, lat], inverse: ([lon, lat]) => ({ lat, lon }) }],
]);

/** Fetches proj4 if the system needs it. Reading a file does this for the file's own system. */
export async function loadProjection(crs: Crs): Promise<Projection> {
  if (!projections.has(crs.definition))
    projections.set(crs.definition, (await import("./proj4.ts")).createProjection(crs));
  return projectionOf(crs);
}

export function projectionOf({ name, definition }: Crs): Projection {
  const projection = projections.get(definition);
  if (!projection) throw new Error(`${name} is used before loadProjection has finished.`);
  return projection;
}
