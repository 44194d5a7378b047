// `ridgeline inspect`: the load report of each file, from the readers that the game uses.

import { dirname } from "node:path";
import { describe, describeSound, isSound, readFile, reportLines, soundLine } from "ridgeline/tools";
import { resolveReference, readBytes, sidecarsBeside } from "./disk.ts";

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
      const [bytes, sidecars] = [await readBytes(file), new Map<string, Uint8Array>()];
      if (isSound(file, bytes)) {
        const sound = await describeSound(file, bytes);
        console.log(json ? JSON.stringify(sound) : `${file}: ${soundLine(sound)}`);
        continue;
      }
      for (const [name, path] of sidecarsBeside(file, allow)) sidecars.set(name, await readBytes(path));
      const report = describe(file, await readFile(file, bytes, { corrections, sibling, sidecars }));
      console.log(json ? JSON.stringify(report) : reportLines(report).join("\n  "));
    } catch (cause) {
      const { message: error } = cause as Error;
      if (json) console.log(JSON.stringify({ file, error }));
      else console.error(error);
      process.exitCode = 1;
    }
  }
}
