// Opens a link's level, with its settings and reel.

import type { Engine } from "ridgeline";
import { loadSnapshot, unpackLink, type LoadOptions } from "ridgeline/tools";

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
