// A data file inside a zip, as elevation tiles and models are usually downloaded.
import { findSidecars } from "./sidecars.ts";
import { extensionOf } from "./sniff.ts";
import type { Reading, Role, Source } from "./types.ts";
import { listZip, unzip, type ZipEntry } from "./zip.ts";

const pictures = ["png", "jpg", "jpeg", "bmp", "webp"];
const heights = [
  "hgt",
  "tif",
  "tiff",
  "asc",
  "bil",
  "bip",
  "bsq",
  "flt",
  "dt0",
  "dt1",
  "dt2",
  "r16",
  "r32",
  "r8",
  "raw",
];
const meshes = ["glb", "gltf", "obj", "off"];
const text = ["xyz", "csv", "tsv", "txt"];

/** Best first. Downloads come with previews, textures and read-me files. */
const preferred = {
  any: [meshes, heights, pictures, text],
  heights: [heights, pictures, text],
  picture: [pictures, ["tif", "tiff"]],
  mesh: [meshes],
};

/** The largest of the most likely files. */
export function mainEntry(entries: ZipEntry[], role?: Role): string {
  const headers = entries.map(({ name }) => name).filter((name) => extensionOf(name) === "hdr");
  const hasHeader = (name: string) =>
    /^(dat|img|bin|dem|envi|)$/.test(extensionOf(name)) && findSidecars(name, headers).length > 0;
  for (const extensions of preferred[role ?? "any"]) {
    const found = entries.filter(
      ({ name }) => extensions.includes(extensionOf(name)) || (extensions === heights && hasHeader(name)),
    );
    if (found.length > 0) return found.reduce((a, b) => (b.size > a.size ? b : a)).name;
  }
  throw new Error(`the zip holds no ${role ?? "heights, picture or mesh"} file`);
}

export function zippedSidecars(zip: Uint8Array, name: string): Map<string, Uint8Array> {
  return unzip(zip, (entry) => findSidecars(name, [entry]).length > 0);
}

export async function read({ bytes, readInner, as, corrections, onProgress }: Source): Promise<Reading> {
  const entries = listZip(bytes);
  const main = mainEntry(entries, as);
  const unpack = (path: string) => {
    const [file] = unzip(bytes, (name) => name.toLowerCase() === path.toLowerCase()).values();
    if (!file) throw new Error("it is not in the zip");
    return file;
  };
  const sibling = async (relativeName: string) => unpack(resolvePath(main, relativeName));
  const inner = unpack(main);
  if (inner[0] === 0x50 && inner[1] === 0x4b && inner[2] === 3 && inner[3] === 4)
    throw new Error(`${main} is another zip`);
  const reading = await readInner(main, inner, {
    as,
    corrections,
    onProgress,
    sibling,
    sidecars: zippedSidecars(bytes, main),
  });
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
