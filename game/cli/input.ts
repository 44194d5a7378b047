// From the command line's INPUT to what the page is told to open, and the exact list of files that it may fetch.

import { realpathSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { isOtherJson, parseJson, upgradeLevel } from "ridgeline/tools";
import type { Launch } from "./launch.ts";
import { correctionsFrom } from "./assume.ts";
import { checkReadable, isDataFile, readBytes, readLevelText, resolveAddress } from "./disk.ts";
import { bundleGame } from "./game-module.ts";
import { addressesIn, companionsOf, folderContents, isFile, isFolder, levelsAround } from "./related-files.ts";
import { levelFileOf } from "./site.ts";
import type { TextOptions } from "./text-options.ts";

export interface InputFlags extends TextOptions {
  level?: string;
  game?: string;
  /** The game is played by hand, so its script follows the files on disk. */
  live?: boolean;
  slot?: [name: string, file: string][];
  keys?: string[];
  set?: [path: string, value: string][];
  assume?: [name: string, value: string][];
  allow?: string[];
  subject?: { lat: number; lon: number };
  download?: boolean;
  tiles?: string;
  imagery?: string;
}

export interface Input {
  launch: Launch;
  /** Real paths, by unescaped route. */
  served: Map<string, string>;
  game?: {
    path: string;
    script: string;
    /** Bundles it again, so that reloading the page shows a saved change. */
    latestScript(): Promise<string>;
  };
}

export const readServed = ({ served }: Input, route: string) => readBytes(served.get(decodeURIComponent(route))!);

const EDITING_FLAGS = ["keys", "set", "assume", "subject", "title", "credit", "label", "units"] as const;

/** The first of the flags that changes the level once it has opened. */
export const editingFlag = (flags: InputFlags) => EDITING_FLAGS.find((flag) => flags[flag] !== undefined);

/** Only a level that is opened as a file is upgraded, and it then has no folder to find other files in. */
async function opensAsDropped(path: string): Promise<boolean> {
  if (levelFileOf(path) || !/\.json$/i.test(path)) return false;
  const file = { name: path, text: await readLevelText(path) };
  return addressesIn(await parseJson(file)).size === 0 && (await upgradeLevel(file)) !== file;
}

export async function gatherInput(inputs: readonly string[], flags: InputFlags): Promise<Input> {
  const { slot = [], keys = [], set = [], assume, allow, live } = flags;
  const served = new Map<string, string>();
  /** Routes mirror paths, so that a level's relative addresses resolve in the page as they do on disk. */
  function serve(path: string, name = path): string {
    checkReadable(path, name);
    const route = `disk${pathToFileURL(resolve(path)).pathname}`;
    served.set(decodeURIComponent(route), realpathSync.native(path));
    return route;
  }

  async function serveLevel(path: string): Promise<Launch["level"]> {
    if (levelFileOf(path)) return { id: path };
    const text = await readLevelText(path);
    for (const address of addressesIn(await parseJson({ name: path, text }))) await serveBeside(path, address);
    return { route: serve(path) };
  }

  async function serveBeside(level: string, address: string): Promise<void> {
    const own = resolveAddress(dirname(level), address, allow);
    if (isFile(own)) for (const each of [own, ...(await companionsOf(own, allow)).values()]) serve(each);
  }

  /** A game's rules may change to the levels around the first, and spawn the files that its script names. */
  async function serveGame(path: string, level?: string): Promise<Input["game"]> {
    const script = await bundleGame(path);
    if (level !== undefined && !levelFileOf(level)) {
      const texts = [...script.matchAll(/["'`]([^"'`\n]+\.\w+)["'`]/g)].map(([, text]) => text);
      // One that is refused or broken is reported if the game ever asks for it.
      for (const address of addressesIn(texts)) await serveBeside(level, address).catch(() => {});
      for (const other of await levelsAround(level)) await serveLevel(other).catch(() => {});
    }
    const failing = ({ message }: Error) => `throw new Error(${JSON.stringify(message)});`;
    return { path, script, latestScript: live ? () => bundleGame(path, true).catch(failing) : async () => script };
  }

  async function serveData(path: string, name: string, slotName?: string): Promise<Launch["files"]> {
    const main = { name, route: serve(path), slot: slotName };
    const folder = name.slice(0, -basename(path).length);
    const companions = [...(await companionsOf(path, allow))];
    return [main, ...companions.map(([own, at]) => ({ name: folder + own, route: serve(at) }))];
  }

  const tracks = new Set<string>();
  for (const name of inputs.filter((input) => /\.json$/i.test(input) && isFile(input)))
    if (!(await isOtherJson({ name, bytes: await readBytes(name) }))) tracks.add(name);
  const isLevel = (input: string) => !!levelFileOf(input) || (/\.json$/i.test(input) && !tracks.has(input));
  const levels = [...inputs.filter(isLevel), ...(flags.level === undefined ? [] : [flags.level])];
  if (levels.length > 1) throw new Error(`${levels[0]} and ${levels[1]} are both levels. Name one.`);
  const isDropped = levels.length > 0 && flags.game === undefined && (await opensAsDropped(levels[0]));
  const level = levels.length > 0 && !isDropped ? await serveLevel(levels[0]) : undefined;

  if (flags.game !== undefined && !level) throw new Error("--game needs a level to run in.");
  const game = flags.game === undefined ? undefined : await serveGame(flags.game, levels[0]);

  const files: Launch["files"] = isDropped ? await serveData(levels[0], basename(levels[0])) : [];
  const data = [...inputs.filter((input) => !isLevel(input)).map((path) => [undefined, path] as const), ...slot];
  for (const [slotName, given] of data) {
    const base = basename(resolve(given));
    const name = (files.some((file) => file.name.split("/")[0] === base) ? `${files.length}/` : "") + base;
    for (const [path, inner] of isFolder(given) ? folderContents(given, allow) : [[given, ""]])
      for (const file of await serveData(path, name + inner, slotName))
        if (file.slot || !files.some(({ route }) => route === file.route)) files.push(file);
  }
  const mentioned = set
    .flatMap(([, value]) => [value, ...value.split(/[",]/)])
    .filter((path) => isDataFile(path) && isFile(path));
  const named = (await Promise.all([...new Set(mentioned)].map((path) => serveData(path, path)))).flat();

  const corrections = assume && correctionsFrom(assume);
  const presses = keys.flatMap((list) => list.split(/\s+/)).filter(Boolean);
  if (!level && files.length === 0 && editingFlag(flags))
    throw new Error(`--${editingFlag(flags)} needs a level or a data file to act on.`);
  const { title, credit, label, units, subject } = flags;
  const [text, settings] = [{ title, credit, label, units }, Object.fromEntries(set)];
  return { launch: { level, files, named, corrections, text, subject, keys: presses, settings }, served, game };
}
