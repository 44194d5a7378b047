// Looks into the user's files: unpacks the zips that hold several, tells what each file is, and leaves out the clutter
// of a downloaded folder.

import { cubeFaceOf } from "../../formats/cube-faces.ts";
import { unzipInBackground } from "../../formats/in-worker.ts";
import { dataFiles, EXTENSIONS } from "../../formats/downloads.ts";
import { identify } from "../../formats/identify.ts";
import { hasEntities } from "../../formats/level-json.ts";
import { extensionOf, formatBySignature, sniff } from "../../formats/sniff.ts";
import { isSound } from "../../formats/unsupported.ts";
import { companionsOf, sidecarsOf, type InputFile } from "./companions.ts";
import type { KnownFile } from "./plan.ts";

type ClassifiedFile = InputFile & KnownFile;

const CLUTTER = /(^|\/)(read ?me|licen[cs]e|credits|thumbs\.db$|desktop\.ini$|\.)[^/]*$/i;
const isMesh = (name: string) => EXTENSIONS.meshes.includes(extensionOf(name));
const isSky = (names: string[]) => new Set(names.map(cubeFaceOf).filter((face) => face >= 0)).size === 6;
/** The user chose the folder or zip, not this file. */
const isContained = ({ name, slot }: InputFile) => !slot && name.includes("/");

export const isLevelText = ({ name, bytes }: InputFile): boolean => extensionOf(name) === "json" && hasEntities(bytes);

/** JSON that is no GeoJSON. On its own it is opened as a level, whose errors then say what it lacks. */
export const isOtherJson = async ({ name, bytes }: Pick<InputFile, "name" | "bytes">): Promise<boolean> =>
  extensionOf(name) === "json" && (await sniff(name, bytes).catch(() => undefined)) !== "geojson";

/** A zip of one model or one terrain stays packed: its reader opens it. */
async function unpacked(file: InputFile, signal?: AbortSignal): Promise<InputFile[]> {
  if (formatBySignature(file.bytes) !== "zip") return [file];
  const { listZip } = await import("../../formats/zip.ts");
  // A zip that cannot be opened is reported when it is identified.
  const [identity, entries] = await Promise.all([
    identify(file.name, file.bytes).catch(() => undefined),
    Promise.resolve(file.bytes)
      .then(listZip)
      .catch(() => []),
  ]);
  const names = entries.map(({ name }) => name).filter((name) => !CLUTTER.test(name));
  async function unpack(folder = ""): Promise<InputFile[]> {
    const files = await unzipInBackground(file.name, file.bytes, signal);
    return Array.from(files, ([name, bytes]) => ({ name: folder + name, bytes }));
  }
  if (identity?.kind === "level") return unpack();
  if (identity?.kind === "mesh" || extensionOf(file.name) === "kmz") return [file];
  if (isSky(names)) return (await unpack()).filter(({ name }) => cubeFaceOf(name) >= 0);
  return !file.slot && dataFiles(names).length > 1 ? unpack(`${file.name}/`) : [file];
}

export async function unpackAll(files: readonly InputFile[], signal?: AbortSignal): Promise<InputFile[]> {
  const all: InputFile[] = [];
  for (const file of files) all.push(...(await unpacked(file, signal)));
  const wanted = all.filter(({ name, slot }) => slot || !CLUTTER.test(name));
  return wanted.length > 0 ? wanted : all;
}

async function classify(file: InputFile, files: readonly InputFile[]): Promise<ClassifiedFile> {
  // Nothing else reads music before it is played.
  if (file.slot === "music") await (await import("../../formats/sound.ts")).describeSound(file.name, file.bytes);
  const identity = identify(file.name, file.bytes, sidecarsOf(file, files));
  // A slot may imply a format that the content does not show, so errors are left to the reader.
  return { ...file, ...(await (file.slot ? identity.catch(() => ({ kind: "heights" as const })) : identity)) };
}

/** Pictures with no coordinates cannot be combined. Of those in a folder, keep at most one for each purpose. */
function withoutSparePictures(files: ClassifiedFile[]): ClassifiedFile[] {
  const isSpare = (file: ClassifiedFile) => isContained(file) && file.size && !file.placed;
  const data = files.filter(({ kind }) => kind === "heights" || kind === "picture");
  const measured = data.some(({ kind, size }) => kind === "heights" && !size);
  const isHeights = ({ kind, size }: ClassifiedFile) => kind === "heights" && !(measured && size);
  const [heights, pictures] = [data.filter(isHeights), data.filter((file) => !isHeights(file))];
  const candidates = heights.length > 0 ? heights : pictures;
  const largest = candidates.reduce((a, b) => (b.bytes.length > a.bytes.length ? b : a), candidates[0]);
  const isKept = (file: ClassifiedFile) =>
    candidates.includes(file) ? file === largest && candidates.every(isSpare) : pictures.length === 1;
  return files.filter((file) => !isSpare(file) || isKept(file));
}

export async function identifyAll(files: readonly InputFile[]): Promise<ClassifiedFile[]> {
  const companions = new Set(files.flatMap((file) => [...companionsOf(file.name, file, files).values()]));
  const names = files.map(({ name }) => name);
  const data = dataFiles(names);
  const isTerrain = data.length > 0 && !names.some(isMesh) && !isSky(names);
  const classified = await Promise.all(
    files.map(async (file): Promise<ClassifiedFile[]> => {
      if (companions.has(file)) return [{ ...file, kind: "companion", slot: undefined }];
      if (!isTerrain || !isContained(file) || isSound(file.name, file.bytes)) return [await classify(file, files)];
      if (!data.includes(file.name)) return [];
      // A text file that is no grid is a note about the data.
      const mayBeNote = extensionOf(file.name) === "txt" && data.some((name) => extensionOf(name) !== "txt");
      try {
        return [await classify(file, files)];
      } catch (error) {
        if (mayBeNote) return [];
        throw error;
      }
    }),
  );
  return isTerrain ? withoutSparePictures(classified.flat()) : classified.flat();
}
