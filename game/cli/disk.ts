// Reads files from disk, and confines a level's or a model's references to its own folder.

import { readdirSync, realpathSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, extname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { unescape } from "node:querystring";
import { checkLimit, EXTENSIONS, findSidecars, MAX_LEVEL_CHARACTERS, SHIPPED } from "ridgeline/tools";
import { SITE } from "./site.ts";

const DATA_EXTENSIONS = [
  ...Object.values(EXTENSIONS).flat(),
  ..."img dat grd mtl bin zip wav mp3 ogg oga opus m4a aac flac".split(" "),
];

const SIDECAR = /\.(prj|hdr|wld|msk|aux\.xml|(\w\w|tiff?|png|jpe?g|bmp|webp|asc|xyz|bi[lp]|bsq|flt|img)w)$/i;
const MAX_FOLDER_FILES = 1000;

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  ENOTDIR: "part of that path is a file, not a folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "your share of the disk is full",
  EFBIG: "the file is too large for that disk",
};

/** The system's error as a sentence about `name`. */
function fileError(name: string, cause: unknown): Error {
  const { code = "", message } = cause as NodeJS.ErrnoException;
  return new Error(`${name}: ${CAUSES[code] ?? message}.`, { cause });
}

/** Runs file operations whose errors are about `name`. */
export function onDisk<Result>(name: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    throw (cause as NodeJS.ErrnoException).code ? fileError(name, cause) : cause;
  }
}

/** Throws unless it is an ordinary file of a size that can be read. */
export function checkReadable(path: string, name = path): void {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? "it is a folder" : "it is not an ordinary file");
    checkLimit("bytes", stats.size);
  } catch (cause) {
    throw fileError(name, cause);
  }
}

export async function readBytes(path: string, name = path): Promise<Uint8Array> {
  checkReadable(path, name);
  const { buffer, byteOffset, length } = await readFile(path).catch((cause) => Promise.reject(fileError(name, cause)));
  return new Uint8Array(buffer, byteOffset, length);
}

/** The paths of the sidecars that lie beside a file, by name. Like a model's files, they may not be links that lead away. */
export function sidecarsBeside(path: string, allowed?: readonly string[]): Map<string, string> {
  const names = findSidecars(basename(path), readdirSync(dirname(path)));
  return new Map(names.map((name) => [name, resolveReference(dirname(path), `./${name}`, allowed)]));
}

/** The data files in a folder and its folders, relative to it, without hidden ones. */
export function filesInFolder(folder: string, within = "", found: string[] = []): string[] {
  const entries = readdirSync(join(folder, within), { withFileTypes: true });
  for (const entry of entries.filter(({ name }) => !name.startsWith(".")).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.isDirectory()) filesInFolder(folder, `${within}${entry.name}/`, found);
    else if (isDataFile(entry.name) && found.push(within + entry.name) > MAX_FOLDER_FILES)
      throw new Error(`${folder}: at most ${MAX_FOLDER_FILES} files can be opened together.`);
  }
  return found;
}

export async function readLevelText(path: string): Promise<string> {
  checkReadable(path);
  if (statSync(path).size > MAX_LEVEL_CHARACTERS)
    throw new Error(`${path}: a level file holds at most ${MAX_LEVEL_CHARACTERS / 1e6} MB.`);
  return new TextDecoder().decode(await readBytes(path));
}

export const isDataFile = (address: string): boolean =>
  DATA_EXTENSIONS.includes(extname(address).slice(1).toLowerCase());

function isInsideAndNotHidden(folder: string, path: string): boolean {
  const inner = relative(folder, path);
  return !isAbsolute(inner) && !inner.split(sep).some((step) => step.startsWith("."));
}

function realPath(path: string): string | undefined {
  try {
    return realpathSync(path);
  } catch {
    return undefined;
  }
}

/**
 * The path of a file that a level or a model in `folder` names. Those are untrusted, so it must be a data file, not
 * hidden, and inside `folder` or one of `allowed`, both as written and once links are resolved. It may not exist.
 */
export function resolveReference(folder: string, address: string, allowed: readonly string[] = []): string {
  const refuse = (reason: string) => new Error(`${address}: ${reason}.`);
  if (/^([a-z][a-z\d+.-]*:|[/\\])/i.test(address))
    throw refuse("the command line reads only files that are named relative to the level or model");
  const path = resolve(folder, address.replaceAll("\\", "/"));
  const roots = [folder, ...allowed].map((root) => resolve(root));
  const outside = refuse("it is hidden, or outside the folder of the file that names it. --allow FOLDER adds a folder");
  if (!roots.some((root) => isInsideAndNotHidden(root, path))) throw outside;
  const real = realPath(path);
  if (real && !roots.some((root) => isInsideAndNotHidden(realPath(root) ?? root, real))) throw outside;
  if (!isDataFile(real ?? path) && !SIDECAR.test(real ?? path))
    throw refuse("its extension is not that of heights, a picture, a mesh or a sound");
  return path;
}

/** As `resolveReference`, for an address in a level, which may be percent-encoded. A model's reader decodes its own. */
export const resolveAddress = (folder: string, address: string, allowed?: readonly string[]): string =>
  resolveReference(folder, unescape(address), allowed);

/** Reads the files that the level at this path names. With no path, it has only the shipped ones. */
export function readerFor(level?: string, allow?: readonly string[]) {
  return async (source: string) => {
    if (source.startsWith(SHIPPED))
      return readBytes(resolveAddress(join(SITE, "assets"), source.slice(SHIPPED.length)), source);
    if (level === undefined) throw fileError(source, { code: "ENOENT" });
    return readBytes(resolveAddress(dirname(level), source, allow), source);
  };
}
