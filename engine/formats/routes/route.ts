// Turns the lines and points that any route format holds into one checked route.
import { distance, type Extent, type Place, wrapLongitude } from "../../geo/place.ts";
import { checkLimit, grouped } from "../limits.ts";
import type { Reading, RouteData, RouteSegment, Waypoint } from "../types.ts";
import { meaningfulName, nameFromFile } from "./name.ts";

export interface RouteParts {
  name: string;
  lines: Place[][];
  /** The rings of polygons. */
  rings: Place[][];
  waypoints: Waypoint[];
}

/** A file of more points than this, and no line, is a log of fixes rather than a list of places. */
const MAX_JOINED_WAYPOINTS = 50;

/** Receivers write 0, 0 or nothing until they have a fix. */
const isFix = ({ lat, lon }: Place) => Number.isFinite(lat) && Number.isFinite(lon) && (lat !== 0 || lon !== 0);

function checkDegrees({ lat, lon }: Place): void {
  if (Math.abs(lat) <= 90 && Math.abs(lon) <= 360) return;
  throw new Error(`latitude ${lat}, longitude ${lon} is no place on Earth: save it in WGS 84 degrees (EPSG:4326)`);
}

function extentOfPlaces(places: readonly Place[]): Extent {
  let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const place of places) {
    const lon = wrapLongitude(place.lon, places[0].lon);
    [west, east] = [Math.min(west, lon), Math.max(east, lon)];
    [south, north] = [Math.min(south, place.lat), Math.max(north, place.lat)];
  }
  return { west: wrapLongitude(west), south, east: wrapLongitude(east), north };
}

const lengthOf = (line: readonly Place[]) =>
  line.reduce((sum, place, i) => (i > 0 ? sum + distance(line[i - 1], place) : 0), 0);

const segmentOf = (line: readonly Place[], outline: boolean): RouteSegment => ({
  lat: Float64Array.from(line, ({ lat }) => lat),
  lon: Float64Array.from(line, ({ lon }) => wrapLongitude(lon)),
  outline,
});

export function routeReading(file: string, format: string, parts: RouteParts): Reading<RouteData> {
  const notes: string[] = [];
  const given = [...parts.lines, ...parts.rings].flat();
  checkLimit("routePoints", given.length + parts.waypoints.length);
  const missing = given.filter((place) => !isFix(place)).length;
  if (missing > 0) notes.push(`Left out ${grouped(missing)} of its points, which have no position.`);

  const cleaned = (lines: Place[][]) => lines.map((line) => line.filter(isFix)).filter((line) => line.length > 1);
  let [lines, waypoints] = [cleaned(parts.lines), parts.waypoints.filter(isFix)];
  const rings = cleaned(parts.rings);
  if (lines.length + rings.length === 0) {
    if (waypoints.length < 2) throw new Error("the file holds no line, and fewer than two positions to make one of");
    notes.push("The file holds no line, so its points are joined in order.");
    lines = [waypoints];
    if (waypoints.length > MAX_JOINED_WAYPOINTS) waypoints = [];
  }
  const places = [...lines, ...rings, waypoints].flat();
  places.forEach(checkDegrees);
  if (lines.length > 1) notes.push(`Its ${grouped(lines.length)} segments are followed in the file's order.`);

  const data: RouteData = {
    kind: "route",
    name: meaningfulName(parts.name) || nameFromFile(file),
    segments: [...lines.map((line) => segmentOf(line, false)), ...rings.map((ring) => segmentOf(ring, true))],
    waypoints,
    extent: extentOfPlaces(places),
    length: (lines.length > 0 ? lines : rings).reduce((sum, line) => sum + lengthOf(line), 0),
  };
  if (data.length === 0) throw new Error("all of its points are at one place");
  return { format, data, assumptions: notes.map((text) => ({ text, used: {} })) };
}

/** The segments that a marker travels: the lines, or the outlines if there are none. */
export const travelledSegments = ({ segments }: RouteData): RouteSegment[] =>
  segments.filter(({ outline }) => outline === segments[0].outline);
