// Looks into the user's files: unpacks the zips that hold several, and tells what each file is.

import { cubeFaceOf } from "../../engine/formats/cube-faces.ts";
import { identify } from "../../engine/formats/identify.ts";
import { extensionOf } from "../../engine/formats/sniff.ts";
import { companionsOf, type InputFile } from "./companions.ts";
import type { KnownFile } from "./plan.ts";

export type ClassifiedFile = InputFile & KnownFile;

/** What comes along in a downloaded folder. */
const LITTER = /(^|\/)(read ?me|licen[cs]e|credits|thumbs\.db$|desktop\.ini$|\.)[^/]*$/i;
const isZip = ({ bytes }: InputFile) => bytes[0] === 0x50 && bytes[1] === 0x4b;

export const isLevelText = ({ name, bytes }: InputFile): boolean =>
  extensionOf(name) === "json" && /"entities"\s*:/.test(new TextDecoder().decode(bytes));

/** A zip of one model or one terrain stays packed: its reader opens it. */
async function unpacked(file: InputFile): Promise<InputFile[]> {
  if (!isZip(file)) return [file];
  const [{ kind }, { listZip, unzip }] = await Promise.all([
    identify(file.name, file.bytes),
    import("../../engine/formats/zip.ts"),
  ]);
  const faces = new Set(listZip(file.bytes).map(({ name }) => cubeFaceOf(name)));
  const isSky = kind !== "mesh" && faces.size - Number(faces.has(-1)) === 6;
  if (kind !== "level" && !isSky) return [file];
  const inside = [...unzip(file.bytes)].map(([name, bytes]) => ({ name, bytes }));
  return kind === "level" ? inside : inside.filter(({ name }) => cubeFaceOf(name) >= 0);
}

export async function unpackAll(files: readonly InputFile[]): Promise<InputFile[]> {
  const all = (await Promise.all(files.map(unpacked))).flat();
  const wanted = all.filter(({ name, slot }) => slot || !LITTER.test(name));
  return wanted.length > 0 ? wanted : all;
}

export function identifyAll(files: readonly InputFile[]): Promise<ClassifiedFile[]> {
  const serving = new Set(files.flatMap((file) => [...companionsOf(file.name, file, files).values()]));
  return Promise.all(
    files.map(async (file): Promise<ClassifiedFile> => {
      if (serving.has(file)) return { ...file, kind: "companion", slot: undefined };
      const identity = identify(file.name, file.bytes);
      // A slot may tell a format that the file alone does not, so its reader has the last word.
      return { ...file, ...(await (file.slot ? identity.catch(() => ({ kind: "heights" as const })) : identity)) };
    }),
  );
}
