// A data file inside a zip, as elevation tiles and models are usually downloaded.
import { elevationFiles, EXTENSIONS } from "./downloads.ts";
import { checkLimit } from "./limits.ts";
import { findSidecars } from "./sidecars.ts";
import { extensionOf, formatBySignature } from "./sniff.ts";
import type { Heightfield, NamedReading, Reading, ReadOptions, Role, Source } from "./types.ts";
import { listZip, unzip, type ZipEntry } from "./zip.ts";

const { pictures, heights, meshes, routes, text } = EXTENSIONS;

/** Best first. Downloads come with previews, textures and read-me files. */
const preferred = {
  any: [meshes, heights, routes, pictures, text],
  heights: [heights, pictures, text],
  picture: [pictures, ["tif", "tiff"]],
  mesh: [meshes],
  route: [routes],
};

/** The largest of the most likely files. */
export function mainEntry(entries: ZipEntry[], role?: Role): string {
  const elevation = elevationFiles(entries.map(({ name }) => name));
  for (const extensions of preferred[role ?? "any"]) {
    const found = entries.filter(({ name }) =>
      extensions === heights ? elevation.includes(name) : extensions.includes(extensionOf(name)),
    );
    if (found.length > 0) return found.reduce((a, b) => (b.size > a.size ? b : a)).name;
  }
  throw new Error(`the zip holds no ${role ?? "heights, picture or mesh"} file`);
}

/** One file of a zip, in any letter case. */
function unpack(zip: Uint8Array, path: string): Uint8Array {
  const files = unzip(zip, (name) => name.toLowerCase() === path.toLowerCase());
  if (files.size === 0) throw new Error("it is not in the zip");
  return files.get(path) ?? [...files.values()][0];
}

export function unpackWithSidecars(zip: Uint8Array, name: string) {
  return { inner: unpack(zip, name), sidecars: unzip(zip, (entry) => findSidecars(name, [entry]).length > 0) };
}

function readEntry(name: string, { bytes, readInner }: Source, options: ReadOptions): Promise<Reading> {
  const { inner, sidecars } = unpackWithSidecars(bytes, name);
  if (formatBySignature(inner) === "zip") throw new Error(`${name} is another zip`);
  return readInner(name, inner, { ...options, sidecars });
}

/** Those of the files that are measured heights with coordinates. */
async function readTiles(names: string[], source: Source) {
  const { corrections, onProgress } = source;
  const tiles: NamedReading<Heightfield>[] = [];
  let samples = 0;
  for (const [i, name] of names.entries()) {
    onProgress(i / names.length);
    const reading = (await readEntry(name, source, { as: "heights", corrections })) as Reading<Heightfield>;
    checkLimit("samples", (samples += reading.data.heights.length));
    if (reading.data.georeference && reading.data.white === null) tiles.push({ ...reading, name });
  }
  return tiles;
}

export async function read(source: Source): Promise<Reading> {
  const { bytes, as, corrections, saved, onProgress } = source;
  const entries = listZip(bytes);
  let main = mainEntry(entries, as);
  const elevation = as === "picture" ? [] : elevationFiles(entries.map(({ name }) => name));
  const tiles = elevation.length > 1 && elevation.includes(main) ? await readTiles(elevation, source) : [];
  if (tiles.length > 1) return (await import("./mosaic.ts")).mosaic(tiles, source.maxSide);
  if (tiles.length === 1) main = tiles[0].name;
  const sibling = async (relativeName: string) => unpack(bytes, resolvePath(main, relativeName));
  const reading = await readEntry(main, source, { as, corrections, saved, onProgress, sibling });
  const among = entries.length > 1 ? `, of the ${entries.length} files in the zip` : " from the zip";
  reading.assumptions.unshift({ text: `Read ${main}${among}.`, used: {} });
  return reading;
}

function resolvePath(from: string, relativeName: string): string {
  const parts = from.split("/").slice(0, -1);
  for (const part of relativeName.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}
