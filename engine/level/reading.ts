// Reads a level's text. Plain JSON is read natively; only comments and mistakes call for the parser in `text.ts`.

import { MAX_LEVEL_CHARACTERS } from "./schema.ts";
import type { LevelText } from "./text.ts";

export async function readJson(file: LevelText): Promise<unknown> {
  try {
    if (file.text.length <= MAX_LEVEL_CHARACTERS) return JSON.parse(file.text);
  } catch {
    // The other parser either reads it, or says where it is wrong.
  }
  return (await import("./text.ts")).parseJson(file);
}
