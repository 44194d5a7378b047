// `ridgeline inspect`: the load report of each file, from the readers that the game uses.

import { dirname, join } from "node:path";
import { inspectFile } from "ridgeline/tools";
import { resolveReference, readBytes, sidecarsBeside } from "./disk.ts";
import type { InputFlags } from "./input.ts";
import { folderContents, isFolder } from "./related-files.ts";

type InspectFlags = Pick<InputFlags, "assume" | "allow"> & { json?: boolean };

/** The data files in a folder, without the materials and buffers of its models. */
const mainFilesIn = (folder: string, allow?: string[]) =>
  folderContents(folder, allow)
    .map(([, inner]) => join(folder, inner))
    .filter((file) => !/\.(mtl|bin)$/i.test(file));

export async function inspect(inputs: string[], { json, assume, allow }: InspectFlags): Promise<void> {
  const corrections = assume && (await import("./assume.ts")).correctionsFrom(assume);
  const pending = [...inputs];
  while (pending.length > 0) {
    const file = pending.shift()!;
    try {
      if (isFolder(file)) {
        pending.unshift(...mainFilesIn(file, allow));
        continue;
      }
      const sibling = async (name: string) => readBytes(resolveReference(dirname(file), name, allow), name);
      const [bytes, sidecars] = [await readBytes(file), new Map<string, Uint8Array>()];
      for (const [name, path] of sidecarsBeside(file, allow)) sidecars.set(name, await readBytes(path));
      const { report, lines } = await inspectFile(file, bytes, { corrections, sibling, sidecars });
      console.log(json ? JSON.stringify(report) : lines.join("\n  "));
    } catch (cause) {
      const { message: error } = cause as Error;
      if (json) console.log(JSON.stringify({ file, error }));
      else console.error(error);
      process.exitCode = 1;
    }
  }
}
