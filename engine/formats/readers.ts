// The reader of each format, which is loaded on first use.
import { decodeRaster } from "./pictures/png.ts";
import type { Raster } from "./pictures/raster.ts";
import type { Format } from "./sniff.ts";
import type { Reading, Role, Source } from "./types.ts";

export type Reader =
  { read(source: Source): Reading | Promise<Reading> } | { decodeRaster(bytes: Uint8Array): Promise<Raster> };

const picture: Role[] = ["picture", "heights"];

/** The roles that each format can play, its usual one first. */
const READERS: Record<Exclude<Format, "json">, [roles: Role[], load: () => Promise<Reader>]> = {
  png: [picture, async () => ({ decodeRaster })],
  jpeg: [picture, () => import("./pictures/jpeg.ts")],
  bmp: [picture, () => import("./pictures/bmp.ts")],
  webp: [picture, () => import("./pictures/webp.ts")],
  dted: [["heights"], () => import("./heights/dted.ts")],
  bil: [["heights"], () => import("./heights/bil.ts")],
  srtm: [["heights"], () => import("./heights/srtm.ts")],
  raw: [["heights"], () => import("./heights/raw.ts")],
  esri: [["heights"], () => import("./heights/esri.ts")],
  numbers: [["heights"], () => import("./heights/text-grid.ts")],
  off: [["mesh"], () => import("./meshes/off.ts")],
  obj: [["mesh"], () => import("./meshes/obj.ts")],
  stl: [["mesh"], () => import("./meshes/stl.ts")],
  ply: [["mesh"], () => import("./meshes/ply.ts")],
  gltf: [["mesh"], () => import("./meshes/gltf/gltf.ts")],
  "route-xml": [["route"], () => import("./routes/xml.ts")],
  geojson: [["route"], () => import("./routes/geojson.ts")],
  fit: [["route"], () => import("./routes/fit.ts")],
  tiff: [picture, () => import("./tiff/tiff.ts")],
  zip: [["heights", "picture", "mesh", "route"], () => import("./archive.ts")],
};

export const usualRole = (format: keyof typeof READERS): Role => READERS[format][0][0];

const NOUNS = { heights: "heights", picture: "a picture", mesh: "a mesh", route: "a route" };

export function loadReader(format: Format, as?: Role): Promise<Reader> {
  if (format === "json") throw new Error("is JSON, such as a level, not heights, a picture or a mesh");
  const [roles, load] = READERS[format];
  if (as && !roles.includes(as)) throw new Error(`is ${NOUNS[roles[0]]}, not ${NOUNS[as]}`);
  return load();
}
