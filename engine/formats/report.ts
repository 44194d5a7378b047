// The load report: what a file held and what was assumed, as data and as lines to read.
import { centreOf, extentOf } from "../geo/footprint.ts";
import { type GeoRaster, isPlaced } from "../geo/georeference.ts";
import { type Extent, formatPlace, type Place } from "../geo/place.ts";
import { grouped } from "./limits.ts";
import type { Heightfield, MeshData, Reading } from "./types.ts";
import { unitSuffix } from "./units.ts";

type Vector = [number, number, number];

/** Null where the file has no coordinates, or they are in an unknown system. */
interface Location {
  centre: Place | null;
  extent: Extent | null;
  crs: string | null;
}

interface HeightfieldFacts
  extends
    Location,
    Pick<Heightfield, "kind" | "width" | "height" | "min" | "max" | "mean" | "missing" | "cellSize" | "metresPerUnit"> {
  /** North-west, north-east, south-west, south-east. */
  corners: (number | null)[];
}

interface MeshFacts {
  kind: "mesh";
  vertices: number;
  triangles: number;
  area: number;
  bounds: { min: Vector; max: Vector };
}

type Facts = HeightfieldFacts | MeshFacts | ({ kind: "picture"; width: number; height: number } & Location);
export type Report = { file: string; format: string; assumptions: string[] } & Facts;

/** The object that `ridgeline inspect --json` prints. */
export function describe(file: string, { format, data, assumptions }: Reading): Report {
  let facts: Facts;
  if (data.kind === "pixels") facts = { kind: "picture", width: data.width, height: data.height, ...locationOf(data) };
  else facts = data.kind === "mesh" ? meshFacts(data) : heightfieldFacts(data);
  return Object.assign({ file, kind: facts.kind, format }, facts, { assumptions: assumptions.map(({ text }) => text) });
}

/** A heading, the measurements, then one line for each assumption. */
export function reportLines(report: Report): string[] {
  return [...factLines(report), ...report.assumptions];
}

/** The lines of `reportLines` that come before the assumptions. */
export function factLines(report: Report): string[] {
  const heading = `${report.file}: ${report.format}`;
  const short = (value: number | null) =>
    value === null ? "no data" : Math.abs(value) < 1e4 ? +value.toPrecision(6) : +value.toFixed(2);
  if (report.kind === "mesh") {
    const { vertices, triangles, area, bounds } = report;
    return [
      `${heading}, ${grouped(vertices)} vertices, ${grouped(triangles)} triangles`,
      `Area ${short(area)}, from (${bounds.min.map(short).join(", ")}) to (${bounds.max.map(short).join(", ")}).`,
    ];
  }
  const size = `${grouped(report.width)} x ${grouped(report.height)}`;
  if (report.kind === "picture") return [`${heading}, ${size} pixels`, ...locationLines(report)];
  const unit = unitSuffix(report.metresPerUnit);
  const corners = ["NW", "NE", "SW", "SE"].map((corner, i) => `${corner} ${short(report.corners[i])}`);
  return [
    `${heading}, ${size} heights`,
    `From ${short(report.min)} to ${short(report.max)}${unit}, mean ${short(report.mean)}${unit}.`,
    `Corners: ${corners.join(", ")}.`,
    ...locationLines(report),
  ];
}

function locationLines({ centre, extent }: Location): string[] {
  if (!centre || !extent) return [];
  const [southWest, northEast] = [
    { lat: extent.south, lon: extent.west },
    { lat: extent.north, lon: extent.east },
  ];
  return [`Centre: ${formatPlace(centre)}.`, `Extent: ${formatPlace(southWest, 4)} to ${formatPlace(northEast, 4)}.`];
}

function locationOf(raster: GeoRaster): Location {
  if (!isPlaced(raster)) return { centre: null, extent: null, crs: null };
  // Nine decimals are a tenth of a millimetre.
  const rounded = <Angles extends object>(angles: Angles) =>
    Object.fromEntries(Object.entries(angles).map(([key, angle]) => [key, +angle.toFixed(9) + 0])) as Angles;
  return { centre: rounded(centreOf(raster)), extent: rounded(extentOf(raster)), crs: raster.georeference.crs.name };
}

/** The shortest decimal that is the same 32-bit float: 2.891 rather than 2.8910000324249268. */
function tidy(value: number): number {
  for (let digits = 6; digits < 10; digits++) {
    const short = +value.toPrecision(digits);
    if (Math.fround(short) === value) return short;
  }
  return value;
}

function heightfieldFacts(field: Heightfield): HeightfieldFacts {
  const { kind, width, height, heights, min, max, mean, missing, cellSize, metresPerUnit } = field;
  const corners = [0, width - 1, heights.length - width, heights.length - 1].map((i) =>
    Number.isNaN(heights[i]) ? null : tidy(heights[i]),
  );
  return {
    kind,
    width,
    height,
    min: tidy(min),
    max: tidy(max),
    mean,
    missing,
    corners,
    cellSize,
    metresPerUnit,
    ...locationOf(field),
  };
}

function meshFacts({ kind, positions: p, indices, origin = [0, 0, 0] }: MeshData): MeshFacts {
  const min: Vector = [Infinity, Infinity, Infinity];
  const max: Vector = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < p.length; i++) {
    min[i % 3] = Math.min(min[i % 3], p[i]);
    max[i % 3] = Math.max(max[i % 3], p[i]);
  }
  let area = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const a = indices[i] * 3,
      b = indices[i + 1] * 3,
      c = indices[i + 2] * 3;
    const ux = p[b] - p[a],
      uy = p[b + 1] - p[a + 1],
      uz = p[b + 2] - p[a + 2];
    const vx = p[c] - p[a],
      vy = p[c + 1] - p[a + 1],
      vz = p[c + 2] - p[a + 2];
    area += Math.sqrt((uy * vz - uz * vy) ** 2 + (uz * vx - ux * vz) ** 2 + (ux * vy - uy * vx) ** 2) / 2;
  }
  const inFile = (corner: Vector) => corner.map((value, axis) => origin[axis] + tidy(value)) as Vector;
  const bounds = { min: inFile(min), max: inFile(max) };
  return { kind, vertices: p.length / 3, triangles: indices.length / 3, area, bounds };
}
