// `ridgeline check`: builds each level as the game does, and reads every file that it names, with no browser.

import { basename } from "node:path";
import type { GameOptions } from "ridgeline";
import { levelInZip, readAllFiles } from "ridgeline/tools";
import { readBytes, readLevelText } from "./disk.ts";
import { hostOnDisk } from "./dry-run.ts";
import { bundleGame, importGameScript, withGameAdvice } from "./game-module.ts";
import type { InputFlags } from "./input.ts";
import { levelFileOf } from "./site.ts";

async function checkLevel(name: string, allow?: string[], game?: GameOptions): Promise<string> {
  const path = levelFileOf(name) ?? name;
  const { text, files } = /\.zip$/i.test(path)
    ? await levelInZip({ name: basename(path), bytes: await readBytes(path) })
    : { text: await readLevelText(path), files: undefined };
  const host = hostOnDisk(allow, undefined, path, game);
  await host.load({ name, text }, { files });
  await readAllFiles(host);
  const { world, level } = host;
  return `${name}: OK. ${level.title}, with ${world.entityCount} entities and a reel of ${level.reel.seconds} s.`;
}

export async function check(levels: string[], { allow, game: module }: InputFlags): Promise<void> {
  const game = module === undefined ? undefined : await importGameScript(module, await bundleGame(module));
  for (const name of levels) {
    try {
      console.log(await checkLevel(name, allow, game));
    } catch (error) {
      const message = game ? (error as Error).message : withGameAdvice((error as Error).message, [name]);
      console.error(message.startsWith(`${name}:`) ? message : `${name}: ${message}`);
      process.exitCode = 1;
    }
  }
}
