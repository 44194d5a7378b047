// Gets a raster's sidecars, from the user's files or from a server, which cannot list its folders.
import { findSidecars, sidecarNames } from "./sidecars.ts";

type Files = Map<string, Uint8Array>;

/** By their names without folders. `files` are the user's, by address. */
export async function fetchSidecars(address: string, files: Files, fetch: (address: string) => Promise<Uint8Array>) {
  const found = files.has(address)
    ? findSidecars(address, files.keys()).map((each) => [each, files.get(each)!] as const)
    : [...(await probe(address, fetch))];
  return new Map(found.map(([each, bytes]) => [each.slice(each.lastIndexOf("/") + 1), bytes]));
}

/** Asks for each name that a sidecar may have. A plain picture costs one request, unless it has a world file. */
async function probe(name: string, fetch: (name: string) => Promise<Uint8Array>) {
  const found = new Map<string, Uint8Array>();
  async function tryName(candidate: string) {
    const bytes = await fetch(candidate).catch(() => undefined);
    // Some servers answer every address with their home page.
    if (bytes && !/^\s*<(!doctype|html)/i.test(new TextDecoder().decode(bytes.subarray(0, 64))))
      found.set(candidate, bytes);
  }
  const [prj, world, ...others] = sidecarNames(name);
  if (/\.(hgt|dt\d|zip|txt|csv|tsv)$/i.test(name)) return found;
  const isPicture = /\.(png|jpe?g|bmp|webp)$/i.test(name);
  if (isPicture) await tryName(world);
  if (!isPicture || found.size > 0) await Promise.all([prj, ...(isPicture ? [] : [world]), ...others].map(tryName));
  return found;
}
