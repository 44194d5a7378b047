// Levels without a browser, so that a command can report errors before it starts one.

import { applySettings } from "../apply-settings.ts";
import type { ReadBytes } from "../core/assets.ts";
import type { GameOptions } from "../core/game.ts";
import { requireBinding, settingsForKey } from "../level/keys.ts";
import { checkReferences, levelReferences } from "../level/references.ts";
import { EMPTY_LEVEL } from "../level/schema.ts";
import { buildWorld, emptyWorld } from "../load-level.ts";
import { updateWorld } from "../systems/schedule.ts";
import { isLevelText, unpackAll } from "./import/classify.ts";
import { filesOfLevel, type InputFile } from "./import/companions.ts";
import type { LevelHost } from "./import/target-level.ts";
import { namedFiles } from "./saved-file.ts";

interface OfflineOptions extends GameOptions, Pick<LevelHost, "readLevel"> {
  /** Reads the files that a level names. A level that came as text has no name to read beside. */
  readerFor(this: void, level?: string): ReadBytes;
  maxSide?: number;
}

/** A stand-in for the engine. */
export function createOfflineHost({ readLevel, readerFor, ...game }: OfflineOptions): LevelHost {
  const host: LevelHost = {
    world: emptyWorld({ readBytes: readerFor() }),
    level: EMPTY_LEVEL,
    readLevel,
    async load(source, options) {
      const [name, level] = typeof source === "string" ? [source, await readLevel(source)] : [undefined, source];
      Object.assign(host, await buildWorld(level, { ...game, ...options, readBytes: readerFor(name) }));
      updateWorld(host.world, 0);
    },
    apply: (settings, options) => applySettings(host.world, settings, options),
    press: (key) => host.apply(settingsForKey(host.world, requireBinding(host.level, key)).settings),
  };
  return host;
}

/** The level in a saved zip, and its data files. */
export async function levelInZip(zip: InputFile): Promise<{ text: string; files: Map<string, Uint8Array> }> {
  const inside = await unpackAll([zip]);
  const level = inside.find(isLevelText);
  if (!level) throw new Error("the zip holds no level.");
  const text = new TextDecoder().decode(level.bytes);
  return { text, files: filesOfLevel(text, inside) };
}

/** Reads every file that the level can come to use, through its keys, panel and reel too. */
export async function readAllFiles({ world, level }: LevelHost): Promise<void> {
  await world.assets.load(checkReferences(world, levelReferences(level)));
  // Those that are not decoded with the level, such as sounds, must at least be there.
  for (const source of namedFiles(world)) await world.assets.bytes(source);
}
