// A link lives in the address's fragment, which no server sees. The code that reads it loads only when there is one.

import type { Engine } from "../../../engine/engine.ts";
import { withProgress } from "../../player/progress.ts";

export const LINK_MARK = "#link=";

export const hasLink = (): boolean => location.hash.startsWith(LINK_MARK);

export function followLink(engine: Engine): Promise<boolean> {
  const text = location.hash.slice(LINK_MARK.length);
  return withProgress("Loading", async (options) => (await import("./open-link.ts")).openLink(engine, text, options));
}
