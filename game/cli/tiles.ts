// --download, --tiles and --imagery. The command fetches the tiles itself and keeps them, and they open as files.

import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  downloadImagery,
  downloadTerrain,
  hostOf,
  placedTerrain,
  PUBLIC_TERRAIN,
  surveyFiles,
  type Attribution,
  type Download,
  type DownloadOptions,
} from "ridgeline/tools";
import { version } from "../../package.json";
import { correctionsFrom } from "./assume.ts";
import { onDisk } from "./disk.ts";
import { checksum } from "./frame-manifest.ts";
import { gatherInput, readServed, type Input, type InputFlags } from "./input.ts";
import { showDownload, showProgress } from "./progress.ts";

const TILES_FOLDER = "ridgeline-tiles";

/** Tile servers ask programs to name themselves. */
const namedFetch: typeof fetch = (url, init) =>
  fetch(url, { ...init, headers: { "User-Agent": `Ridgeline/${version}` } });

function diskStore(folder: string) {
  const get = (name: string) => (existsSync(join(folder, name)) ? readFileSync(join(folder, name)) : undefined);
  function set(name: string, bytes: Uint8Array): void {
    if (get(name)?.equals(bytes)) return;
    mkdirSync(folder, { recursive: true });
    // Ranges may run at the same time, so no file is seen half written.
    const partial = join(folder, `.${process.pid}`);
    writeFileSync(partial, bytes);
    renameSync(partial, join(folder, name));
  }
  return { get, set: (name: string, bytes: Uint8Array) => onDisk(folder, () => set(name, bytes)) };
}

/** Runs a download into the source's own folder, and gives its tiles as `--slot` would. */
async function keep(parent: string, template: string, download: (options: DownloadOptions) => Promise<Download>) {
  const source = `${hostOf(template).replaceAll(/[^\w.-]/g, "_")}-${checksum(template).slice(0, 8)}`;
  const folder = join(parent, TILES_FOLDER, source);
  const options = { store: diskStore(folder), fetch: namedFetch, onProgress: showDownload };
  const { files, summary, warning, credit } = await download(options).finally(showProgress);
  console.log(`${summary} They are kept in ${folder}.\n  ${credit}`);
  if (warning) console.error(warning);
  const slots = files.flatMap(({ name, slot }): [string, string][] => (slot ? [[slot, join(folder, name)]] : []));
  return { credit, slots };
}

/** Undefined if the user's own heights make a download needless. */
async function subjectOf(inputs: readonly string[], { slot, allow, subject }: InputFlags) {
  const input = await gatherInput(inputs, { slot, allow });
  const files = input.launch.files.map(async (file) => ({ ...file, bytes: await readServed(input, file.route) }));
  const { route, heights } = await surveyFiles(await Promise.all(files));
  if (heights) {
    console.log(`${heights} is the terrain, so none is downloaded.`);
    return undefined;
  }
  if (route) return route.extent;
  if (subject) return { west: subject.lon, east: subject.lon, south: subject.lat, north: subject.lat };
  throw new Error("Terrain is downloaded around a route or --subject LAT,LON. Give one.");
}

/** As `gatherInput`, with the tiles that the flags ask for, which are kept under `folder`. */
export async function gatherWithTiles(inputs: readonly string[], given: InputFlags, folder: string): Promise<Input> {
  const { download, tiles = download ? PUBLIC_TERRAIN : undefined, imagery } = given;
  for (const template of [tiles, imagery]) if (template !== undefined) hostOf(template);
  const flags = { ...given, slot: [...(given.slot ?? [])] };
  let attribution: Attribution | undefined;
  function add(part: keyof Attribution, { slots, credit }: Awaited<ReturnType<typeof keep>>): void {
    flags.slot.push(...slots);
    attribution = { ...attribution, [part]: credit };
  }

  const subject = tiles && (await subjectOf(inputs, given));
  if (subject) {
    flags.assume = [["encoding", "terrarium"], ...(given.assume ?? [])];
    const corrections = correctionsFrom(flags.assume);
    const terrain = await keep(folder, tiles, (options) =>
      downloadTerrain(tiles, subject, { ...options, corrections }),
    );
    add("sources", terrain);
  }
  if (imagery) {
    const { dryRun } = await import("./dry-run.ts");
    const terrain = placedTerrain(await dryRun(await gatherInput(inputs, flags), flags.allow));
    if (!terrain)
      throw new Error("--imagery needs a terrain with coordinates on Earth: a file of one, --download or --tiles.");
    add("imagery", await keep(folder, imagery, (options) => downloadImagery(imagery, terrain, options)));
  }
  const input = await gatherInput(inputs, flags);
  input.launch.attribution = attribution;
  return input;
}
