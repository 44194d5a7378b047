// GeoJSON (RFC 7946), from a file or converted from XML.
import type { Feature, GeoJSON, Position } from "geojson";
import type { Place } from "../../geo/place.ts";
import type { Reading, RouteData, Source } from "../types.ts";
import { routeReading, type RouteParts } from "./route.ts";

/** Some exporters quote their numbers. */
const degrees = (value: unknown) => (typeof value === "string" && value ? Number(value) : (value as number));
const placeOf = ([lon, lat]: Position): Place => ({ lat: degrees(lat), lon: degrees(lon) });
const lineOf = (positions: Position[]) => positions.map(placeOf);

function nameOf({ properties }: Feature): string {
  const name: unknown = properties?.name ?? properties?.Name ?? properties?.NAME ?? properties?.title;
  return typeof name === "string" ? name.trim() : "";
}

export function partsOf(root: GeoJSON): RouteParts {
  const parts: RouteParts = { name: "", lines: [], rings: [], waypoints: [] };
  function add(node: GeoJSON | null, name: string): void {
    const addLines = (list: Place[][], lines: Position[][]) => {
      for (const line of lines) list.push(lineOf(line));
      // GIS programs name a shape by its id or area.
      if (/\p{L}/u.test(name)) parts.name ||= name;
    };
    const addPoint = (position: Position) => parts.waypoints.push({ name, ...placeOf(position) });
    if (node?.type === "FeatureCollection") node.features.forEach((feature) => add(feature, name));
    else if (node?.type === "Feature") add(node.geometry, nameOf(node));
    else if (node?.type === "GeometryCollection") node.geometries.forEach((geometry) => add(geometry, name));
    else if (node?.type === "Point") addPoint(node.coordinates);
    else if (node?.type === "MultiPoint") node.coordinates.forEach(addPoint);
    else if (node?.type === "LineString") addLines(parts.lines, [node.coordinates]);
    else if (node?.type === "MultiLineString") addLines(parts.lines, node.coordinates);
    else if (node?.type === "Polygon") addLines(parts.rings, node.coordinates);
    else if (node?.type === "MultiPolygon") addLines(parts.rings, node.coordinates.flat());
    else if (node) throw new Error(`${JSON.stringify((node as GeoJSON).type)} is not one of its types`);
  }
  add(root, "");
  return parts;
}

export function read({ name, bytes }: Source): Reading<RouteData> {
  let parts: RouteParts;
  try {
    parts = partsOf(JSON.parse(new TextDecoder().decode(bytes)) as GeoJSON);
  } catch (cause) {
    const reason =
      cause instanceof TypeError ? "a geometry's coordinates are missing or misshapen" : (cause as Error).message;
    throw new Error(`the GeoJSON is cut off or damaged (${reason})`, { cause });
  }
  return routeReading(name, "GeoJSON", parts);
}
