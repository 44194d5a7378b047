// Wraps part of a PNG's rows as a PNG of their own, for the library to decode.
import { Unzlib, zlibSync } from "fflate";
import { pngHeader } from "./headers.ts";
import { type Chunk, pngChunks } from "./png.ts";

/** `rows` are filtered but not compressed. The result is not interlaced, and its checksums are not filled in. */
export function rebuildPng(chunks: Chunk[], width: number, height: number, rows: Uint8Array): Uint8Array {
  const named = (...types: string[]) => chunks.filter(({ type }) => types.includes(type)).map(({ bytes }) => bytes);
  const [header] = named("IHDR");
  const data = zlibSync(rows, { level: 0 });
  const head = [header.subarray(0, 8), uint32(width), uint32(height), header.subarray(16, 20), [0], uint32(0)];
  const body = [uint32(data.length), new TextEncoder().encode("IDAT"), data, uint32(0)];
  return join([[0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10], ...head, ...named("PLTE", "tRNS"), ...body, ...named("IEND")]);
}

/** That fraction of the rows, from the top. An interlaced picture does not store them first. */
export function shortenPng(bytes: Uint8Array, fraction: number): Uint8Array | undefined {
  const { width, height, interlaced } = pngHeader(bytes);
  if (interlaced) return;
  const rows = Math.ceil(height * fraction);
  const chunks = pngChunks(bytes);
  const inflated: Uint8Array[] = [];
  const enough = rows * (1 + 4 * width);
  let wanted = enough;
  const inflater = new Unzlib((part) => {
    inflated.push(part);
    wanted -= part.length;
  });
  for (const chunk of chunks.filter(({ type }) => type === "IDAT")) {
    const data = chunk.bytes.subarray(8, -4);
    for (let at = 0; at < data.length && wanted > 0; at += 16384) inflater.push(data.subarray(at, at + 16384));
  }
  return rebuildPng(chunks, width, rows, join(inflated).subarray(0, enough));
}

const uint32 = (value: number) => Uint8Array.of(value >> 24, value >> 16, value >> 8, value);

export function join(parts: ArrayLike<number>[]): Uint8Array {
  const joined = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}
