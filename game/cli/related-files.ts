// Finds the files on disk that go with an input: those that it names, that lie beside it, or that it holds.

import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { hasEntities, readFile, SHIPPED } from "ridgeline/tools";
import { filesInFolder, isDataFile, readBytes, readLevelText, resolveReference, sidecarsBeside } from "./disk.ts";

/** Fields of a level that hold prose, never an address. */
const TEXT_FIELDS = ["$schema", "title", "summary", "label", "help", "name", "text", "subtitle", "sources", "imagery"];

export function addressesIn(value: unknown, found = new Set<string>()): Set<string> {
  if (typeof value === "string" && isDataFile(value) && !value.startsWith(SHIPPED)) found.add(value);
  if (typeof value !== "object" || value === null) return found;
  for (const [key, inner] of Object.entries(value))
    if (typeof inner !== "string" || !TEXT_FIELDS.includes(key)) addressesIn(inner, found);
  return found;
}

/** A raster's sidecars, or the files that a model's reader asks for, by the name that it uses. */
export async function companionsOf(path: string, allow?: string[]): Promise<Map<string, string>> {
  if (!/\.(gltf|glb|obj)$/i.test(path)) return sidecarsBeside(path, allow);
  const found = new Map<string, string>();
  const bytes = await readBytes(path);
  const { buffer, byteOffset, length } = bytes;
  if (!["mtllib", '"uri"'].some((word) => Buffer.from(buffer, byteOffset, length).includes(word))) return found;
  const sibling = async (name: string) => {
    const own = resolveReference(dirname(path), name, allow);
    const content = await readBytes(own, name);
    found.set(name, own);
    return content;
  };
  await readFile(basename(path), bytes, { sibling });
  return found;
}

export const isFile = (path: string) => existsSync(path) && statSync(path).isFile();

export const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();

/** The path of each data file in it, and the end of that file's name. */
export function folderContents(folder: string, allow?: string[]): [path: string, inner: string][] {
  const names = filesInFolder(folder);
  if (names.length === 0) throw new Error(`${folder}: the folder holds no heights, picture or mesh.`);
  return names.map((name) => [resolveReference(folder, `./${name}`, allow), `/${name}`]);
}

/** The level files in a level's folder, and in the folders directly inside it. Links are not followed. */
export async function levelsAround(level: string): Promise<string[]> {
  const list = (folder: string) =>
    readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !/^(\.|node_modules$)/.test(name))
      .map((entry) => ({ entry, path: join(folder, entry.name) }));
  const found: string[] = [];
  for (const { entry, path } of list(dirname(level)).flatMap((each) =>
    each.entry.isDirectory() ? list(each.path) : each,
  )) {
    const text = entry.isFile() && path.endsWith(".json") ? await readLevelText(path).catch(() => "") : "";
    if (hasEntities(text)) found.push(path);
  }
  return found;
}
