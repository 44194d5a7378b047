// `ridgeline check`: builds each level as the game does, and reads every file that it names, with no browser.

import { basename } from "node:path";
import type { World } from "../../engine/core/world.ts";
import { templateValues } from "../../engine/level/prefab.ts";
import { buildWorld } from "../../engine/load-level.ts";
import { checkReferences, levelReferences } from "../../engine/level/references.ts";
import { updateWorld } from "../../engine/systems/schedule.ts";
import { games } from "../games.ts";
import { filesOfLevel } from "../import/companions.ts";
import { isLevelText, unpackAll } from "../import/classify.ts";
import { readBytes, readerFor, readLevelText } from "./disk.ts";
import { levelFileOf } from "./site.ts";

/** A saved level may be a zip that holds its data files too. */
async function levelIn(path: string): Promise<{ text: string; files?: Map<string, Uint8Array> }> {
  if (!/\.zip$/i.test(path)) return { text: await readLevelText(path) };
  const inside = await unpackAll([{ name: basename(path), bytes: await readBytes(path) }]);
  const level = inside.find(isLevelText);
  if (!level) throw new Error("the zip holds no level.");
  const text = new TextDecoder().decode(level.bytes);
  return { text, files: filesOfLevel(text, inside) };
}

/** Files that are not decoded with the level, such as sounds, must at least be there. */
function namedFiles(world: World): Set<string> {
  const named = [...world.components.values()].flatMap((type) => {
    const keys = Object.keys(type.fields).filter((key) => type.fields[key].kind === "file");
    if (keys.length === 0) return [];
    const all = [...world.query(type).map((entity) => world.get(entity, type)), ...templateValues(world, type)];
    return keys.flatMap((key) => all.flatMap((values) => values[key] as string | string[]));
  });
  return new Set(named.filter(Boolean));
}

async function checkLevel(name: string, allow?: string[]): Promise<string> {
  const path = levelFileOf(name) ?? name;
  const { text, files } = await levelIn(path);
  const { world, level } = await buildWorld({ name, text }, { ...games, files, readBytes: readerFor(path, allow) });
  // Keys, the panel and the reel can bring in more files.
  await world.assets.load(checkReferences(world, levelReferences(level)));
  for (const source of namedFiles(world)) await world.assets.bytes(source);
  updateWorld(world, 0);
  return `${name}: OK. ${level.title}, with ${world.entityCount} entities and a reel of ${level.reel.seconds} s.`;
}

export async function check(levels: string[], { allow }: { allow?: string[] }): Promise<void> {
  for (const name of levels) {
    try {
      console.log(await checkLevel(name, allow));
    } catch (error) {
      const { message } = error as Error;
      console.error(message.startsWith(`${name}:`) ? message : `${name}: ${message}`);
      process.exitCode = 1;
    }
  }
}
