// Wraps part of a PNG's rows as a PNG of their own, for the library to decode.
import { zlibSync } from "fflate";
import type { Chunk } from "./png-chunks.ts";

/** `rows` are filtered but not compressed. The result is not interlaced, and its checksums are not filled in. */
export function rebuildPng(chunks: Chunk[], width: number, height: number, rows: Uint8Array): Uint8Array {
  const named = (...types: string[]) => chunks.filter(({ type }) => types.includes(type)).map(({ bytes }) => bytes);
  const [header] = named("IHDR");
  const data = zlibSync(rows, { level: 0 });
  const head = [header.subarray(0, 8), uint32(width), uint32(height), header.subarray(16, 20), [0], uint32(0)];
  const body = [uint32(data.length), new TextEncoder().encode("IDAT"), data, uint32(0)];
  return join([[0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10], ...head, ...named("PLTE", "tRNS"), ...body, ...named("IEND")]);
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
