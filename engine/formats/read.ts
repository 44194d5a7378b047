// Bytes in; a heightfield, a picture or a mesh out. Each format's reader is loaded on first use.
import { resolveAmbiguity } from "./ambiguity.ts";
import { checkLimit } from "./limits.ts";
import { type Raster, readRaster } from "./pictures/raster.ts";
import { type Format, sniff } from "./sniff.ts";
import type { DataByRole, Heightfield, MeshData, Reading, ReadOptions, Role, Source } from "./types.ts";

type Reader =
  { read(source: Source): Reading | Promise<Reading> } | { decodeRaster(bytes: Uint8Array): Promise<Raster> };

const picture: Role[] = ["picture", "heights"];

/** The roles that each format can play, its usual one first. */
const readers: Record<Exclude<Format, "json">, [roles: Role[], load: () => Promise<Reader>]> = {
  png: [picture, () => import("./pictures/png.ts")],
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

const NOUNS = { heights: "heights", picture: "a picture", mesh: "a mesh", route: "a route" };

/** Every failure is an Error whose message starts with `name`. The bytes are left as they were. */
export function readFile<As extends Role>(
  name: string,
  bytes: Uint8Array,
  options: ReadOptions<As> & { as: As },
): Promise<Reading<DataByRole[As]>>;
export function readFile(
  name: string,
  bytes: Uint8Array,
  options?: ReadOptions<never>,
): Promise<Reading<Heightfield | MeshData>>;
export function readFile(name: string, bytes: Uint8Array, options?: ReadOptions): Promise<Reading>;
export async function readFile(name: string, bytes: Uint8Array, options: ReadOptions = {}): Promise<Reading> {
  const { onProgress = () => {}, maxSide = Infinity } = options;
  try {
    checkLimit("bytes", bytes.length);
    let reading = await resolveAmbiguity(options, (corrections) =>
      readSource({ ...options, name, bytes, corrections, onProgress, readInner: readFile }),
    );
    const { data } = reading;
    if (data.kind === "mesh" && data.indices.length === 0) {
      reading.assumptions.push({ text: "The file has no faces, so it is drawn as points.", used: {} });
    } else if ("width" in data && Math.max(data.width, data.height) > maxSide) {
      reading = (await import("./downsample.ts")).downsample({ ...reading, data }, maxSide);
    }
    onProgress(1);
    return reading;
  } catch (cause) {
    throw namedError(name, cause);
  }
}

async function readSource(source: Source): Promise<Reading> {
  const format = await sniff(source.name, source.bytes, source);
  if (format === "json") throw new Error("is JSON, such as a level, not heights, a picture or a mesh");
  const [roles, load] = readers[format];
  if (source.as && !roles.includes(source.as)) throw new Error(`is ${NOUNS[roles[0]]}, not ${NOUNS[source.as]}`);
  const reader = await load();
  return "read" in reader ? reader.read(source) : readRaster(await reader.decodeRaster(source.bytes), source);
}

export function namedError(name: string, cause: unknown): Error {
  const message = cause instanceof Error ? cause.message : String(cause);
  return new Error(name + (message.startsWith("is ") ? " " : ": ") + message, { cause });
}
