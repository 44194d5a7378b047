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
async function probe(address: string, fetch: (address: string) => Promise<Uint8Array>): Promise<Files> {
  const found: Files = new Map();
  async function ask(candidate: string): Promise<void> {
    const bytes = await fetch(candidate).catch(() => undefined);
    if (bytes) found.set(candidate, bytes);
  }
  if (/\.(hgt|dt\d|zip|txt|csv|tsv)$/i.test(address)) return found;
  const [prj, world, ...others] = sidecarNames(address);
  const isPicture = /\.(png|jpe?g|bmp|webp)$/i.test(address);
  if (isPicture) await ask(world);
  if (!isPicture || found.size > 0) await Promise.all([prj, ...(isPicture ? [] : [world]), ...others].map(ask));
  // Some servers answer every unknown address with the same page. Real sidecars differ.
  const isFallback = (bytes: Uint8Array) =>
    [...found.values()].filter(({ length }) => length === bytes.length).length > 2;
  return new Map([...found].filter(([, bytes]) => !isFallback(bytes)));
}
