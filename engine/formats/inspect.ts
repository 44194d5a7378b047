// Describes a data file of any kind, sounds included.

import { readFile } from "./read.ts";
import { describe, reportLines } from "./report.ts";
import { describeSound, soundLine } from "./sound.ts";
import type { ReadOptions } from "./types.ts";
import { isSound } from "./unsupported.ts";

/** Its report as data, and as a heading with the lines under it. */
export async function inspectFile(name: string, bytes: Uint8Array, options: ReadOptions) {
  if (isSound(name, bytes)) {
    const report = await describeSound(name, bytes);
    return { report, lines: [`${name}: ${soundLine(report)}`] };
  }
  const report = describe(name, await readFile(name, bytes, options));
  return { report, lines: reportLines(report) };
}
