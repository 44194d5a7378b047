// Reads zips. Sizes in the central directory are checked against the limits before anything is inflated.
import { unzipSync } from "fflate";
import { crc32 } from "./crc32.ts";
import { checkLimit, grouped } from "./limits.ts";

const [ENTRY_SIGNATURE, ENTRY_BYTES] = [0x02014b50, 46];

export interface ZipEntry {
  /** With forward slashes. */
  name: string;
  /** Bytes once unpacked. */
  size: number;
}

/** The files in a zip, without folders and the metadata files that macOS adds. */
export function listZip(bytes: Uint8Array): ZipEntry[] {
  const entries: ZipEntry[] = [];
  let [count, total] = [0, 0];
  open(bytes, (name, size) => {
    checkLimit("zipEntries", ++count);
    total += size;
    if (!/(^|\/)(__MACOSX\/|\.DS_Store$|\._|$)/.test(name)) entries.push({ name, size });
    return false;
  });
  checkLimit("bytes", total, `unpacking to ${grouped(total)}`);
  return entries;
}

/** Unpacks the `wanted` files of `listZip`. None grows past the size that the directory gives it. */
export function unzip(bytes: Uint8Array, wanted: (name: string) => boolean = () => true): Map<string, Uint8Array> {
  const names = new Set(listZip(bytes).map(({ name }) => name));
  const listed: string[] = [];
  const files = open(bytes, (name) => listed.push(name) > 0 && names.has(name) && wanted(name));
  const unpacked = new Map(Object.entries(files).map(([name, file]) => [entryName(name), file]));
  const sums = new Map(checksums(bytes, listed.length).map((sum, i) => [listed[i], sum]));
  for (const [name, file] of unpacked)
    if (crc32(file) !== sums.get(name)) throw new Error(`the zip is damaged: ${name} fails its checksum`);
  return unpacked;
}

/** Of the `count` entries in the directory at the zip's end. */
function checksums(bytes: Uint8Array, count: number): number[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const sums = [];
  for (let at = bytes.length - ENTRY_BYTES; at >= 0 && sums.length < count; at--)
    if (view.getUint32(at, true) === ENTRY_SIGNATURE) sums.push(view.getInt32(at + 16, true));
  return sums.reverse();
}

/** The zip command stores UTF-8 names without their flag, and fflate then gives one character for each byte. */
function entryName(stored: string): string {
  const utf8 = /[\u0100-\uffff]/.test(stored)
    ? stored
    : new TextDecoder().decode(Uint8Array.from(stored, (c) => c.charCodeAt(0)));
  return (utf8.includes("\ufffd") ? stored : utf8).replaceAll("\\", "/");
}

function open(bytes: Uint8Array, wanted: (name: string, size: number) => boolean) {
  if (bytes[6] & 1) throw new Error("the zip has a password: unpack it first");
  try {
    return unzipSync(bytes, {
      filter: ({ name, size, originalSize }) => wanted(entryName(name), Math.max(size, originalSize)),
    });
  } catch (cause) {
    // The library's own errors carry a code.
    if (!(cause instanceof Error && "code" in cause)) throw cause;
    throw new Error(`the zip is cut off, damaged or not deflated (${cause.message})`, { cause });
  }
}
