// Downloads, and their file names.

import type { Engine } from "ridgeline";
import { fileNameOf, mainFile, routeFile } from "ridgeline/tools";

/** The browser needs the address until it has begun to save. */
const KEEP_MS = 60_000;

export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

/** The name of the user's route, or their main file, or else the level's title, without an extension. */
export function baseName(engine: Engine): string {
  const source = routeFile(engine) ?? mainFile(engine);
  const name = source ? fileNameOf(source).replace(/\.[^.]*$/, "") : engine.level.title;
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["ridgeline"];
  return words.join("-").slice(0, 60);
}
