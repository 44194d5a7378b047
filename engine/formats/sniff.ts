// Decides a file's format.
/* oxlint-disable no-control-regex -- signatures are bytes */
import type { ReadOptions } from "./types.ts";

export type PictureFormat = "png" | "jpeg" | "bmp" | "webp";
export type Format =
  | PictureFormat
  | ("tiff" | "srtm" | "dted" | "bil" | "raw" | "esri" | "numbers")
  | ("off" | "obj" | "gltf" | "stl" | "ply")
  | ("route-xml" | "geojson" | "fit")
  | ("zip" | "json");

export type SniffOptions = Pick<ReadOptions, "as" | "sidecars">;

const SIGNATURES: [RegExp, Format][] = [
  [/^\x89PNG/, "png"],
  [/^\xff\xd8\xff/, "jpeg"],
  [/^BM.{12}[\f\x10(48@l|]\0\0\0/s, "bmp"],
  [/^(II[*+]\0|MM\0[*+])/, "tiff"],
  [/^RIFF.{4}WEBP/s, "webp"],
  [/^UHL1\d{7}[EW]/, "dted"],
  [/^PK(\x03\x04|\x05\x06)/, "zip"],
  [/^glTF/, "gltf"],
];

export const isPictureFormat = (format?: Format): format is PictureFormat => /^(png|jpeg|bmp|webp)$/.test(format ?? "");

export const extensionOf = (name: string): string => /\.(\w+)$/.exec(name)?.[1].toLowerCase() ?? "";

export function formatBySignature(bytes: Uint8Array): Format | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 32));
  return SIGNATURES.find(([signature]) => signature.test(head))?.[1];
}

export const sniff = async (name: string, bytes: Uint8Array, options: SniffOptions = {}): Promise<Format> =>
  formatBySignature(bytes) ?? (await import("./sniff-content.ts")).sniffContent(name, bytes, options);
