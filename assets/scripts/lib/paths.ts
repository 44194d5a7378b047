// Where the asset scripts read their source packages and write their results.
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** A file in the folder of unpacked packages that the command line names. */
export function sourcePath(path: string): string {
  const folder = process.argv[2];
  if (!folder) throw new Error("Name the folder of unpacked source packages: see assets/CREDITS.md.");
  return join(folder, path);
}

/** A file under assets/, whose folder is made if need be. */
export function assetPath(path: string): string {
  const file = fileURLToPath(new URL(`../../${path}`, import.meta.url));
  mkdirSync(dirname(file), { recursive: true });
  return file;
}
