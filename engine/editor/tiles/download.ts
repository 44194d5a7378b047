// Downloads an area's tiles as files that import like the user's own. Call it only when the user has asked for it:
// the requests tell the server where they were.

import type { LoadOptions } from "../../core/assets.ts";
import { decode } from "../../formats/decode.ts";
import { EXTENSIONS } from "../../formats/downloads.ts";
import { formatBySignature, isPictureFormat } from "../../formats/sniff.ts";
import type { Corrections } from "../../formats/types.ts";
import { extentOf } from "../../geo/footprint.ts";
import type { PlacedRaster } from "../../geo/georeference.ts";
import type { Extent } from "../../geo/place.ts";
import type { InputFile } from "../import/companions.ts";
import { fetchTile, TileError, type FetchOptions } from "./fetch-tile.ts";
import {
  areaOf,
  auxXml,
  footprintTest,
  overlaps,
  tileName,
  tilesOver,
  withSurroundings,
  zoomFor,
  type Area,
  type Tile,
} from "./grid.ts";
import { hostOf, terrainCredit, tileUrl } from "./source.ts";

/** Holds the files that have come, by name, so that they are not asked for again. A Map will do. */
export interface TileStore {
  get(name: string): Uint8Array | undefined;
  set(name: string, bytes: Uint8Array): unknown;
}

export interface DownloadOptions extends LoadOptions, Omit<FetchOptions, "signal"> {
  store?: TileStore;
  corrections?: Corrections;
}

export interface Download {
  /** Each tile, for its slot, and the sidecar that places it. */
  files: InputFile[];
  /** To import the files with. */
  corrections?: Corrections;
  credit: string;
  /** What came. */
  summary: string;
  /** Which tiles did not, if any. */
  warning?: string;
}

/** Few surveys behind the public tiles are finer than 10 m, so a higher zoom would only cost requests. */
const TERRAIN = { name: "terrain", slot: "heights", maxZoom: 15, maxTiles: 64, finest: 9 };
const IMAGERY = { name: "imagery", slot: "texture", maxZoom: 18, maxTiles: 144, finest: 0.5 };
const CONCURRENCY = 4;
/** A source that lacks this many tiles around the centre ends at a lower zoom, of which a few are tried. */
const [PROBE_TILES, LOWER_ZOOMS] = [8, 5];
/** In metres. Colours that decode to anything else are no Terrarium tile. */
const [LOWEST, HIGHEST] = [-12_000, 12_000];

/** The extension of the empty file that stands for a tile which the server lacks. */
const MISSING = "missing";

type Layer = typeof TERRAIN;

interface Request {
  layer: Layer;
  template: string;
  area: Area;
  isWanted?: (tile: Tile) => boolean;
  /** Whether the download fails without it. */
  isNeeded?: (tile: Tile) => boolean;
}

const fileName = ({ name }: Layer, { z, x, y }: Tile, extension: string) => `${name}-${z}-${x}-${y}.${extension}`;

/** Throws a TileError unless the bytes are a whole picture of the layer's kind. */
async function filesOf(layer: Layer, tile: Tile, bytes: Uint8Array, { corrections, signal }: DownloadOptions) {
  const format = formatBySignature(bytes);
  if (!isPictureFormat(format)) {
    const isPage = /^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 100)));
    throw new TileError(isPage ? "sent a web page, not a picture," : "sent something that is not a picture");
  }
  const name = fileName(layer, tile, format === "jpeg" ? "jpg" : format);
  const as = layer === TERRAIN ? "heights" : "picture";
  const { data } = await decode(name, bytes, { as, corrections, signal }).catch((cause: Error) => {
    signal?.throwIfAborted();
    throw new TileError(`sent a picture that cannot be read (${cause.message.replace(/\.$/, "")})`, { cause });
  });
  if (data.kind === "heightfield" && (format === "jpeg" || data.min < LOWEST || data.max > HIGHEST))
    throw new TileError("sent a picture that does not hold Terrarium heights");
  const sidecar = { name: `${name}.aux.xml`, bytes: new TextEncoder().encode(auxXml(tile, data.width, data.height)) };
  return [{ name, bytes, slot: layer.slot }, sidecar];
}

/** The tile's files from the store, with none if the server is known to lack it. One that is damaged is not found. */
async function storedFiles(layer: Layer, tile: Tile, options: DownloadOptions): Promise<InputFile[] | undefined> {
  const [bytes] = EXTENSIONS.pictures.flatMap(
    (extension) => options.store?.get(fileName(layer, tile, extension)) ?? [],
  );
  if (bytes) return filesOf(layer, tile, bytes, options).catch(() => undefined);
  return options.store?.get(fileName(layer, tile, MISSING)) && [];
}

async function downloadTile({ layer, template }: Request, tile: Tile, options: DownloadOptions & FetchOptions) {
  try {
    const stored = await storedFiles(layer, tile, options);
    const bytes = stored ? undefined : await fetchTile(tileUrl(template, tile), options);
    const files = stored ?? (bytes ? await filesOf(layer, tile, bytes, options) : []);
    for (const file of files) options.store?.set(file.name, file.bytes);
    return files;
  } catch (cause) {
    if (!(cause instanceof TileError)) throw cause;
    throw new Error(`${hostOf(template)} ${cause.message} when asked for ${layer.name} tile ${tileName(tile)}.`, {
      cause,
    });
  }
}

/** The files of each tile, or of only the first few if the server has none of those. A failure stops the rest. */
async function downloadZoom(request: Request, tiles: readonly Tile[], options: DownloadOptions) {
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, options.signal ?? failure.signal]);
  const found = new Map<Tile, InputFile[]>();
  async function work(queue: Tile[]): Promise<void> {
    for (let tile; !signal.aborted && (tile = queue.shift());) {
      found.set(tile, await downloadTile(request, tile, { ...options, signal }));
      options.onProgress?.(found.size / tiles.length);
    }
  }
  for (const queue of [tiles.slice(0, PROBE_TILES), tiles.slice(PROBE_TILES)]) {
    await Promise.all(Array.from({ length: CONCURRENCY }, () => work(queue).catch((error) => failure.abort(error))));
    signal.throwIfAborted();
    if ([...found.values()].flat().length === 0) break;
  }
  return found;
}

async function download(request: Request, options: DownloadOptions): Promise<Omit<Download, "credit">> {
  const { layer, template, area, isWanted = () => true, isNeeded = () => false } = request;
  const [host, best] = [hostOf(template), zoomFor(area, layer)];
  const lowest = Math.max(0, best - LOWER_ZOOMS);
  const absent: Tile[] = [];
  for (let z = best; z >= lowest; z--) {
    const tiles = tilesOver(area, z).filter(isWanted);
    const found = await downloadZoom(request, tiles, options);
    const files = tiles.flatMap((tile) => found.get(tile) ?? []);
    const missing = tiles.filter((tile) => found.get(tile)?.length === 0);
    absent.push(...missing);
    if (files.length === 0) continue;
    const needed = missing.find(isNeeded);
    if (needed) throw new Error(`${host} has no ${layer.name} tile ${tileName(needed)}, which the film is about.`);
    // Noted so that another run makes the same terrain with no network.
    for (const tile of absent) options.store?.set(fileName(layer, tile, MISSING), new Uint8Array());
    const names = missing.slice(0, 4).map(tileName).join(", ") + (missing.length > 4 ? ", …" : "");
    const lack = `${host} lacks ${missing.length} of the ${tiles.length} ${layer.name} tiles (${names}).`;
    const coarser = z < best ? `, which has none of zoom ${z + 1}` : "";
    return {
      files,
      summary: `${tiles.length - missing.length} ${layer.name} tiles of zoom ${z} from ${host}${coarser}.`,
      warning: missing.length > 0 ? `${lack} Those places have no data.` : undefined,
    };
  }
  throw new Error(`${host} has no ${layer.name} tiles of this area at zooms ${lowest} to ${best}. Check the address.`);
}

/** How many tiles `downloadTerrain` asks for. */
export function terrainTileCount(subject: Extent): number {
  const area = withSurroundings(areaOf(subject));
  return tilesOver(area, zoomFor(area, TERRAIN)).length;
}

/** Terrarium tiles of a route's or a place's surroundings. It rejects if any under the subject itself is missing. */
export async function downloadTerrain(
  template: string,
  subject: Extent,
  options: DownloadOptions = {},
): Promise<Download> {
  const corrections: Corrections = { encoding: "terrarium", ...options.corrections };
  const area = withSurroundings(areaOf(subject));
  const isNeeded = (tile: Tile) => overlaps(tile, areaOf(subject));
  const result = await download({ layer: TERRAIN, template, area, isNeeded }, { ...options, corrections });
  return { ...result, corrections, credit: terrainCredit(template, area) };
}

/** Pictures to drape over a terrain. */
export async function downloadImagery(
  template: string,
  terrain: PlacedRaster,
  options: DownloadOptions = {},
): Promise<Download> {
  const request = { layer: IMAGERY, template, area: areaOf(extentOf(terrain)), isWanted: footprintTest(terrain) };
  const result = await download(request, { ...options, corrections: undefined });
  return { ...result, credit: `Imagery: ${hostOf(template)}` };
}
