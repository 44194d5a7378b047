// Finds the files that a level or a model names among those that came with it. A drop may lack folders, so names are matched.

import { fileNameOf } from "../../core/assets.ts";
import { libraryNames, parseMap } from "../../formats/meshes/mtl-names.ts";
import { findSidecars, sidecarAddress } from "../../formats/sidecars.ts";
import { extensionOf } from "../../formats/sniff.ts";

export interface InputFile {
  /** It may begin with folders, divided by forward slashes. */
  name: string;
  bytes: Uint8Array;
  /** The slot that it is for. Without one, its content decides. */
  slot?: string;
}

const QUOTED_PATH = /"((?:[^"\\\n]|\\[\\/]){1,400}\.\w{1,5})"/g;
const URI = /"uri"\s*:\s*"(?!data:)([^"]+)"/g;
type References = [pattern: RegExp, withinBytes: number, pathsIn: (written: string) => string[]];
/** Where each format names other files. A large model names them near its start. */
const REFERENCE_PATTERNS: Record<string, References | undefined> = {
  gltf: [URI, Infinity, (uri) => [percentDecoded(uri)]],
  glb: [URI, 1e6, (uri) => [percentDecoded(uri)]],
  obj: [/^\s*mtllib\s+(.*\S)/gm, 1e6, libraryNames],
  mtl: [/^\s*(?:map_\w+|bump|disp|norm)\s+(.*\S)/gim, 1e6, (statement) => [parseMap(statement).path]],
};

const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);
const percentDecoded = (path: string) =>
  path.replaceAll(/(%[0-9a-f]{2})+/gi, (run) => new URLSearchParams(`x=${run}`).get("x")!);
const segmentsOf = (path: string) =>
  path
    .normalize()
    .toLowerCase()
    .split(/[\\/]+/)
    .reverse();

/** Of the files with this name, the one that shares the most trailing folders with the path. */
function bestMatch(path: string, files: readonly InputFile[]): InputFile | undefined {
  const wanted = segmentsOf(path);
  const matchLength = ({ name }: InputFile) =>
    [...segmentsOf(name), "/"].findIndex((segment, i) => segment !== wanted[i]);
  return files.filter((file) => matchLength(file) > 0).sort((a, b) => matchLength(b) - matchLength(a))[0];
}

function sidecarFiles({ name }: InputFile, files: readonly InputFile[]): InputFile[] {
  const byName = new Map(files.map((each) => [each.name, each]));
  return findSidecars(name, byName.keys()).map((sidecar) => byName.get(sidecar)!);
}

export const sidecarsOf = (file: InputFile, files: readonly InputFile[]): Map<string, Uint8Array> =>
  new Map(sidecarFiles(file, files).map(({ name, bytes }) => [fileNameOf(name), bytes]));

/** The files that the one at `address` needs, and that those need, by the address that its reader will ask for. */
export function companionsOf(address: string, file: InputFile, files: readonly InputFile[]) {
  const found = new Map<string, InputFile>();
  const references = REFERENCE_PATTERNS[extensionOf(fileNameOf(address))];
  const others = files.filter((other) => other !== file);
  for (const sidecar of sidecarFiles(file, others))
    found.set(sidecarAddress(address, file.name, sidecar.name), sidecar);
  if (!references || others.length === 0) return found;
  const [pattern, withinBytes, pathsIn] = references;
  const text = new TextDecoder().decode(file.bytes.subarray(0, withinBytes));
  for (const path of [...text.matchAll(pattern)].flatMap(([, written]) => pathsIn(written))) {
    const companion = bestMatch(path, others);
    if (!companion) continue;
    const own = folderOf(address) + path.replaceAll(/\\\/?/g, "/");
    found.set(own, companion);
    for (const [further, each] of companionsOf(own, companion, others)) found.set(further, each);
  }
  return found;
}

/** The files that a level's text names, by the address that it uses. */
export function filesOfLevel(text: string, files: readonly InputFile[]): Map<string, Uint8Array> {
  const found = new Map<string, Uint8Array>();
  for (const quoted of new Set(text.match(QUOTED_PATH))) {
    const address = JSON.parse(quoted) as string;
    const file = /^[a-z]{2,}:/i.test(address)
      ? undefined
      : (bestMatch(percentDecoded(address), files) ?? bestMatch(address, files));
    if (!file) continue;
    found.set(address, file.bytes);
    for (const [further, { bytes }] of companionsOf(address, file, files)) found.set(further, bytes);
  }
  return found;
}
