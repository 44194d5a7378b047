// Opens a link's level, with its settings and reel.

import type { LoadOptions } from "../../../engine/core/assets.ts";
import type { Engine } from "../../../engine/engine.ts";
import { loadSnapshot } from "../../../engine/editor/snapshot.ts";
import { unpackLink } from "../../../engine/editor/link.ts";

export async function openLink(engine: Engine, text: string, options: LoadOptions): Promise<void> {
  try {
    const link = await unpackLink(text, document.baseURI);
    const level = typeof link.level === "string" ? link.level : { name: "link", text: JSON.stringify(link.level) };
    await loadSnapshot(engine, { ...link, level }, options);
  } catch (cause) {
    if ((cause as Error).name === "AbortError") throw cause;
    throw new Error(`This link cannot be opened. ${(cause as Error).message}`, { cause });
  }
}
