// What files become. Plain data, so that it crosses from a worker and means the same in Node and the browser.
import type { GeoRaster, Georeference } from "../geo/georeference.ts";
import type { Extent, Place } from "../geo/place.ts";
import type { Model } from "./model.ts";
import type { Unit } from "./units.ts";

/** A picture as 8-bit RGBA. Row 0 is the top. */
export interface Pixels {
  kind: "pixels";
  width: number;
  height: number;
  data: Uint8Array;
  /** Where it lies, if its file says. */
  georeference?: Georeference;
  /** For a drape that covers only part of its terrain: s and t of its south-west corner, then of its north-east. */
  covers?: [number, number, number, number];
}

/** The terrain that pictures are draped over. */
export interface DrapeTarget extends GeoRaster {
  name: string;
  /** Whether it draws ground of its own where there is no picture, so that the drape need not span it. */
  hasGround?: boolean;
}

/** A grid of heights in the file's own values. Row 0 is north and column 0 is west. */
export interface Heightfield {
  kind: "heightfield";
  width: number;
  height: number;
  /** No-data cells are NaN. */
  heights: Float32Array;
  /** Over the cells that have data. */
  min: number;
  max: number;
  mean: number;
  /** How many cells have no data. */
  missing: number;
  /** Metres between samples, east-west then north-south, where known. */
  cellSize: [number, number] | null;
  /** Metres in one unit of height, where known. */
  metresPerUnit: number | null;
  /** The value of white (255 or 65535) when heights are picture levels rather than measurements. */
  white: number | null;
  /** The picture's own colours, when the heights are the luma of a colour picture. */
  colors?: Pixels;
  /** Where it lies, if its file says. */
  georeference?: Georeference;
}

/** Indexed triangles, or points when there are no indices. */
export interface MeshData {
  kind: "mesh";
  positions: Float32Array;
  indices: Uint32Array;
  /** What `positions` are relative to, when the file's own coordinates are too large for 32 bits. */
  origin?: [number, number, number];
  normals?: Float32Array;
  /** 8-bit RGBA for each vertex. */
  colors?: Uint8Array;
  /** Texture coordinates; t = 0 is the bottom row of the picture. */
  uvs?: Float32Array;
  texture?: Pixels;
  /** Index pairs that outline the original faces, when those were not all triangles. */
  edges?: Uint32Array;
  /** The materials, nodes and clips of a file that has any. */
  model?: Model;
}

/** An unbroken line of places, in degrees. */
export interface RouteSegment {
  lat: Float64Array;
  lon: Float64Array;
  /** It is a ring of a polygon. */
  outline: boolean;
}

export interface Waypoint extends Place {
  name: string;
}

/** A GPS track, a planned route or an outline. */
export interface RouteData {
  kind: "route";
  /** Empty if the file gives none. */
  name: string;
  /** Lines, then outlines. There is at least one, and each has at least two points. */
  segments: RouteSegment[];
  waypoints: Waypoint[];
  /** Of the segments and the waypoints. */
  extent: Extent;
  /** Metres on the ellipsoid along its lines, or else its outlines. Gaps between segments are not counted. */
  length: number;
}

/** What a file is wanted as. */
export interface DataByRole {
  heights: Heightfield;
  picture: Pixels;
  mesh: MeshData;
  route: RouteData;
}
export type Role = keyof DataByRole;

/** Corrections to what a reader would assume. */
export interface Corrections {
  /** How a picture stores heights. */
  encoding?: "luma" | "terrain-rgb" | "terrarium";
  /** For another RGB encoding: height = base + step * (65536 * red + 256 * green + blue). */
  base?: number;
  step?: number;
  /** The unit of the heights. */
  units?: Unit;
  /** The coordinate system, as "EPSG:32610"; or only the unit of the coordinates: "degrees", "metres" or "feet". */
  crs?: string;
  /** Metres between samples, east-west then north-south. */
  cellSize?: [number, number];
  /** The value that marks a cell with no data. */
  noData?: number | "none";
  /** Columns of a headerless file. */
  width?: number;
  /** Sample type of a headerless binary file. */
  sample?: "uint8" | "uint16" | "int16" | "float32";
  byteOrder?: "little" | "big";
  /** Which edge the file's first row lies on. */
  firstRow?: "north" | "south";
  /** The decimal mark of a text grid. */
  decimal?: "." | ",";
  /** Which of a text grid's first row and first column hold numeric labels rather than heights. */
  labels?: "none" | "row" | "column" | "both";
  /** The bands of imagery that are red, green and blue, counting from 1. */
  bands?: [number, number, number];
  /** The values of imagery that become black and white: one pair, or a pair for each of red, green and blue. */
  stretch?: number[];
  /** Whether a drape is placed by its coordinates, or stretched to the terrain's edges. */
  fit?: "coordinates" | "stretch";
}

/** Something that the file left open, and what was made of it. */
export interface Assumption {
  /** One sentence for the load report. */
  text: string;
  /** The corrections that override it, each holding the value in use, or undefined where there is none. */
  used: Corrections;
}

export interface Reading<Data = DataByRole[Role]> {
  /** The format's everyday name, such as "GeoTIFF". */
  format: string;
  data: Data;
  assumptions: Assumption[];
}

export type NamedReading<Data> = Reading<Data> & { name: string };

export interface ReadOptions<As extends Role = Role> {
  /** What the file is wanted as. Without it, a picture is read as the heightfield that it would make. */
  as?: As;
  corrections?: Corrections;
  /** The file comes with a saved level, so ambiguity is no reason to refuse it. */
  saved?: boolean;
  /** A heightfield or picture with a longer side is reduced to this. */
  maxSide?: number;
  onProgress?: (fraction: number) => void;
  /** The files that `findSidecars` found beside this one, by name. */
  sidecars?: Map<string, Uint8Array>;
  /** Fetches a file that this one names, such as a glTF's buffers and textures. */
  sibling?: (relativeName: string) => Promise<Uint8Array>;
}

/** What a format's reader is given. */
export interface Source extends ReadOptions {
  name: string;
  bytes: Uint8Array;
  corrections: Corrections;
  onProgress: (fraction: number) => void;
  /** Reads a file that this one holds or names. */
  readInner: (name: string, bytes: Uint8Array, options: ReadOptions) => Promise<Reading>;
}
