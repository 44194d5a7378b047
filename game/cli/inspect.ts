// `ridgeline inspect`: the load report of each file, from the readers that the game uses.

import { dirname } from "node:path";
import { readFile } from "../../engine/formats/read.ts";
import { describe, reportLines } from "../../engine/formats/report.ts";
import { resolveReference, readBytes } from "./disk.ts";

export interface InspectFlags {
  json?: boolean;
  assume?: [name: string, value: string][];
  allow?: string[];
}

export async function inspect(files: string[], { json, assume, allow }: InspectFlags): Promise<void> {
  const corrections = assume && (await import("./assume.ts")).correctionsFrom(assume);
  for (const file of files) {
    try {
      const sibling = async (name: string) => readBytes(resolveReference(dirname(file), name, allow), name);
      const report = describe(file, await readFile(file, await readBytes(file), { corrections, sibling }));
      console.log(json ? JSON.stringify(report) : reportLines(report).join("\n  "));
    } catch (cause) {
      const { message: error } = cause as Error;
      if (json) console.log(JSON.stringify({ file, error }));
      else console.error(error);
      process.exitCode = 1;
    }
  }
}
