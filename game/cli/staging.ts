// A hidden folder in which output grows until it is whole. Calls are synchronous, so that Ctrl-C cannot come between a
// write and the clean-up.

import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { onDisk } from "./disk.ts";

/** Innermost first. Windows refuses to make a drive's root, even recursively, so only these are made. */
const missingFolders = (path: string): string[] =>
  fs.existsSync(path) || dirname(path) === path ? [] : [path, ...missingFolders(dirname(path))];

/** On exit it is removed, with the folders that were made for it if they are empty. `name` is the output's. */
export function createStaging(folder: string, name: string) {
  const made = missingFolders(resolve(folder));
  const path = onDisk(name, () => {
    if (made.length > 0) fs.mkdirSync(made[0], { recursive: true });
    return fs.mkdtempSync(join(folder, ".ridgeline-"));
  });
  process.once("exit", () => {
    try {
      fs.rmSync(path, { recursive: true, force: true });
      for (const each of made) if (fs.existsSync(each)) fs.rmdirSync(each);
    } catch {
      // A folder that holds anything stays.
    }
  });
  return {
    path,
    /** Runs file operations, and words their errors for the user. */
    run<Result>(work: () => Result): Result {
      if (fs.existsSync(path)) return onDisk(name, work);
      throw new Error(`${name}: the output folder was moved or deleted during the recording. Nothing was saved.`);
    },
  };
}
