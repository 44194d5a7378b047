// The load report: what a file held and what was assumed, as data and as lines to read.
import { vec3 } from "gl-matrix";
import { centreOf, extentOf } from "../geo/footprint.ts";
import { type GeoRaster, isPlaced } from "../geo/georeference.ts";
import { formatExtent, formatPlace } from "../geo/place.ts";
import { grouped } from "./limits.ts";
import { travelledSegments } from "./routes/route.ts";
import type { Heightfield, MeshData, Reading, RouteData } from "./types.ts";
import { unitSuffix } from "./unit-labels.ts";

type Vector = [number, number, number];

type Report = ReturnType<typeof describe>;

/** The object that `ridgeline inspect --json` prints. */
export function describe(file: string, { format, data, assumptions }: Reading) {
  const summary = summarize(data);
  const texts = assumptions.map(({ text }) => text);
  return Object.assign({ file, kind: summary.kind, format }, summary, { assumptions: texts });
}

function summarize(data: Reading["data"]) {
  if (data.kind === "mesh") return summarizeMesh(data);
  if (data.kind === "route") return summarizeRoute(data);
  if (data.kind === "heightfield") return summarizeHeightfield(data);
  return { kind: "picture" as const, width: data.width, height: data.height, ...locationOf(data) };
}

/** A heading, the measurements, then one line for each assumption. */
export function reportLines(report: Report): string[] {
  const [heading, ...facts] = factLines(report);
  return [`${report.file}: ${heading}`, ...facts, ...report.assumptions];
}

/** The format and size, then the measurements. */
export function factLines(report: Report): string[] {
  const { format } = report;
  const short = (value: number | null) =>
    value === null ? "no data" : Math.abs(value) < 1e4 ? +value.toPrecision(6) : +value.toFixed(2);
  if (report.kind === "mesh") {
    const { vertices, triangles, area, bounds, clips } = report;
    const clipList = clips.map(({ name, seconds }) => `${name} (${+seconds.toFixed(2)} s)`).join(", ");
    // Transforms leave rounding errors where a model rests on an axis.
    const noise = 1e-7 * vec3.distance(bounds.min, bounds.max);
    const corner = (point: Vector) => point.map((value) => short(Math.abs(value) < noise ? 0 : value)).join(", ");
    return [
      `${format}, ${grouped(vertices)} vertices, ${grouped(triangles)} triangles`,
      `Area ${short(area)}, from (${corner(bounds.min)}) to (${corner(bounds.max)}).`,
      ...(clips.length > 0 ? [`Clips: ${clipList}.`] : []),
    ];
  }
  if (report.kind === "route") {
    const { name, points, length, start, end, waypoints } = report;
    return [
      `${format}, ${grouped(points)} points, ${(length / 1000).toFixed(2)} km`,
      ...(name ? [`Name: ${name}.`] : []),
      `From ${formatPlace(start)} to ${formatPlace(end)}.`,
      ...(waypoints.length > 0 ? [`Waypoints: ${grouped(waypoints.length)}.`] : []),
    ];
  }
  const size = `${grouped(report.width)} x ${grouped(report.height)}`;
  if (report.kind === "picture") return [`${format}, ${size} pixels`, ...locationLines(report)];
  const unit = unitSuffix(report.metresPerUnit);
  const corners = ["NW", "NE", "SW", "SE"].map((corner, i) => `${corner} ${short(report.corners[i])}`);
  return [
    `${format}, ${size} heights`,
    `From ${short(report.min)} to ${short(report.max)}${unit}, mean ${short(report.mean)}${unit}.`,
    `Corners: ${corners.join(", ")}.`,
    ...locationLines(report),
  ];
}

function locationLines({ centre, extent }: ReturnType<typeof locationOf>): string[] {
  if (!centre || !extent) return [];
  return [`Centre: ${formatPlace(centre)}.`, `Extent: ${formatExtent(extent, 4)}.`];
}

/** Null where the file has no coordinates, or they are in an unknown system. */
function locationOf(raster: GeoRaster) {
  if (!isPlaced(raster)) return { centre: null, extent: null, crs: null };
  // Nine decimals are a tenth of a millimetre.
  const rounded = <Angles extends object>(angles: Angles) =>
    Object.fromEntries(Object.entries(angles).map(([key, angle]) => [key, +angle.toFixed(9) + 0])) as Angles;
  return { centre: rounded(centreOf(raster)), extent: rounded(extentOf(raster)), crs: raster.georeference.crs.name };
}

/** The shortest decimal that is the same 32-bit float: 2.891 rather than 2.8910000324249268. */
function shortestDecimal(value: number): number {
  for (let digits = 6; digits < 10; digits++) {
    const short = +value.toPrecision(digits);
    if (Math.fround(short) === value) return short;
  }
  return value;
}

function summarizeHeightfield(field: Heightfield) {
  const { kind, width, height, heights, mean, missing, cellSize, metresPerUnit } = field;
  const [min, max] = [field.min, field.max].map(shortestDecimal);
  // North-west, north-east, south-west, south-east.
  const corners = [0, width - 1, heights.length - width, heights.length - 1].map((i) =>
    Number.isNaN(heights[i]) ? null : shortestDecimal(heights[i]),
  );
  return { kind, width, height, min, max, mean, missing, corners, cellSize, metresPerUnit, ...locationOf(field) };
}

function summarizeRoute(route: RouteData) {
  const { kind, name, length, waypoints, extent } = route;
  const segments = travelledSegments(route);
  const [first, last] = [segments[0], segments[segments.length - 1]];
  const points = route.segments.reduce((sum, { lat }) => sum + lat.length, 0);
  const start = { lat: first.lat[0], lon: first.lon[0] };
  const end = { lat: last.lat.at(-1)!, lon: last.lon.at(-1)! };
  return { kind, name, points, length, start, end, waypoints, extent };
}

function summarizeMesh({ kind, positions: p, indices, origin = [0, 0, 0], model }: MeshData) {
  const min: Vector = [Infinity, Infinity, Infinity];
  const max: Vector = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < p.length; i++) {
    min[i % 3] = Math.min(min[i % 3], p[i]);
    max[i % 3] = Math.max(max[i % 3], p[i]);
  }
  const edge = (out: vec3, from: number, to: number) =>
    vec3.set(out, p[to] - p[from], p[to + 1] - p[from + 1], p[to + 2] - p[from + 2]);
  const [u, v] = [new Float64Array(3), new Float64Array(3)];
  let area = 0;
  for (let i = 0; i < indices.length; i += 3) {
    vec3.cross(u, edge(u, 3 * indices[i], 3 * indices[i + 1]), edge(v, 3 * indices[i], 3 * indices[i + 2]));
    area += Math.sqrt(vec3.squaredLength(u)) / 2;
  }
  const inFile = (corner: Vector) => corner.map((value, axis) => origin[axis] + shortestDecimal(value)) as Vector;
  const bounds = { min: inFile(min), max: inFile(max) };
  const clips = (model?.clips ?? []).map(({ name, seconds }) => ({ name, seconds: shortestDecimal(seconds) }));
  return { kind, vertices: p.length / 3, triangles: indices.length / 3, area, bounds, clips };
}
