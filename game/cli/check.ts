// `ridgeline check`: builds each level as the game does, and reads every file that it names, with no browser.

import { basename } from "node:path";
import { levelInZip, readAllFiles } from "ridgeline/tools";
import { readBytes, readLevelText } from "./disk.ts";
import { hostOnDisk } from "./dry-run.ts";
import { levelFileOf } from "./site.ts";

async function checkLevel(name: string, allow?: string[]): Promise<string> {
  const path = levelFileOf(name) ?? name;
  const { text, files } = /\.zip$/i.test(path)
    ? await levelInZip({ name: basename(path), bytes: await readBytes(path) })
    : { text: await readLevelText(path), files: undefined };
  const host = hostOnDisk(allow, undefined, path);
  await host.load({ name, text }, { files });
  await readAllFiles(host);
  const { world, level } = host;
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
