// Opens a link's level, with its settings and reel.

import type { LoadOptions } from "../../../engine/core/assets.ts";
import { checked } from "../../../engine/core/validation.ts";
import type { Engine } from "../../../engine/engine.ts";
import { checkedReel } from "../../../engine/level/save.ts";
import { LEVEL_VERSION, looseLevelSchema } from "../../../engine/level/schema.ts";
import { setReel } from "../../../engine/animation/reel.ts";
import { unpackLink } from "./link.ts";

export async function openLink(engine: Engine, text: string, options: LoadOptions): Promise<void> {
  try {
    const link = await unpackLink(text, document.baseURI);
    const { played } = checked(looseLevelSchema, { version: LEVEL_VERSION, entities: [], played: link.played });
    const source = typeof link.level === "string" ? link.level : { name: "link", text: JSON.stringify(link.level) };
    await engine.load(source, { ...options, edits: link.edits, played });
    const { world, level } = engine;
    if (link.reel !== undefined) setReel(world, checkedReel(world, level, link.reel));
  } catch (cause) {
    if ((cause as Error).name === "AbortError") throw cause;
    throw new Error(`This link cannot be opened. ${(cause as Error).message}`, { cause });
  }
}
