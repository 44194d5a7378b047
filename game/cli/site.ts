// Where the built game is, and the levels that it holds.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { unknownName } from "ridgeline/tools";

export const SITE = join(import.meta.dirname, "../site");

const shippedFile = (id: string) => join(SITE, "levels", `${id}.json`);

function levelIds(): string[] {
  return readdirSync(join(SITE, "levels")).flatMap((name) => /^([\w-]+)\.json$/.exec(name)?.[1] ?? []);
}

/** The file of a shipped level, or undefined for what must be a path. A bare word that is neither is an error. */
export function levelFileOf(input: string): string | undefined {
  if (!/^[\w-]+$/.test(input)) return undefined;
  const ids = levelIds();
  if (ids.includes(input)) return shippedFile(input);
  if (existsSync(input)) return undefined;
  const names = [...ids, "play", "shot", "record", "inspect", "check", "create"];
  throw new Error(`${unknownName("level or file", input, names)} The levels are ${ids.join(", ")}.`);
}
