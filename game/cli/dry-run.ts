// Opens an input as the page will, but with no browser, so that errors appear in the terminal.

import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import type { GameOptions } from "ridgeline";
import { createOfflineHost, type LevelHost } from "ridgeline/tools";
import { games } from "../games.ts";
import { importGameScript } from "./game-module.ts";
import { openLaunch } from "./launch.ts";
import { readerFor, readLevelText } from "./disk.ts";
import { readServed, type Input } from "./input.ts";
import { levelFileOf } from "./site.ts";

/** Data is reduced to this many samples a side, since only reading it can fail. */
const MAX_SIDE = 256;

/** Loads levels by id or path. */
export const hostOnDisk = (allow?: string[], maxSide?: number, beside?: string, own?: GameOptions) =>
  createOfflineHost({
    ...games,
    ...own,
    maxSide,
    readLevel: async (name) => ({ name: basename(name), text: await readLevelText(levelFileOf(name) ?? name) }),
    readerFor: (name = beside) => readerFor(name && (levelFileOf(name) ?? name), allow),
  });

export async function dryRun(input: Input, allow?: string[]): Promise<LevelHost> {
  const { launch, game } = input;
  const host = hostOnDisk(allow, MAX_SIDE, undefined, game && (await importGameScript(game.path, game.script)));
  await openLaunch(host, launch, {
    addressOf: (route) => fileURLToPath(`file://${route.slice(route.indexOf("/"))}`),
    bytesOf: ({ route }) => readServed(input, route),
  });
  return host;
}
