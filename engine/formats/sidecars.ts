// The small files that GIS programs write beside a raster: its coordinate system, position, layout or mask.
import type { ReadOptions } from "./types.ts";

/** Every name that a sidecar of `name` may have. A world file's extension is the first and last letters, then w. */
export function sidecarNames(name: string): string[] {
  const [, stem, extension = ""] = /^(.*?)(?:\.(\w+))?$/s.exec(name)!;
  const worlds = extension ? [`${extension[0]}${extension.at(-1)}w`, `${extension}w`] : [];
  // Beside a picture, a .hdr file is another picture.
  const headers = /^(png|jpe?g|bmp|webp|tiff?)$/i.test(extension) ? [] : [`${stem}.hdr`, `${name}.hdr`];
  return [...["prj", ...worlds, "wld"].map((end) => `${stem}.${end}`), ...headers, `${name}.aux.xml`, `${name}.msk`];
}

/** Those of `candidates` that are sidecars of `name`, in any letter case. Folders count as part of a name. */
export function findSidecars(name: string, candidates: Iterable<string>): string[] {
  const wanted = sidecarNames(name.toLowerCase());
  return [...candidates].filter((candidate) => candidate !== name && wanted.includes(candidate.toLowerCase()));
}

/** Where the `sidecar` of the file `name` goes, when that file is moved to `address`. */
export const sidecarAddress = (address: string, name: string, sidecar: string): string =>
  sidecarNames(address)[sidecarNames(name.toLowerCase()).indexOf(sidecar.toLowerCase())];

const ENDINGS = { prj: /\.prj$/i, world: /(w|\.wld)$/i, hdr: /\.hdr$/i, aux: /\.aux\.xml$/i, mask: /\.msk$/i };

/** Whether the sidecars give the raster's position. */
export const isPlacedBySidecar = (options: Pick<ReadOptions, "sidecars">): boolean =>
  !!(sidecarOf(options, "world") ?? sidecarOf(options, "aux")?.text().includes("<GeoTransform"));

export function sidecarOf({ sidecars = new Map() }: Pick<ReadOptions, "sidecars">, kind: keyof typeof ENDINGS) {
  for (const [name, bytes] of sidecars)
    if (ENDINGS[kind].test(name)) return { name, bytes, text: () => new TextDecoder().decode(bytes) };
  return undefined;
}
