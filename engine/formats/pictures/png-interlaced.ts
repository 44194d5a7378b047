// fast-png misreads interlaced files of 1, 2 or 4 bits. Each of the seven passes is a small plain picture, so it is
// given them one at a time.
import type { DecodedPng } from "fast-png";
import { unzlibSync, zlibSync } from "fflate";
import { pngHeader } from "./headers.ts";
import { type Chunk, decodeUnpacked } from "./png-chunks.ts";

/** Left, top, and the steps across and down. */
const passes = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

export function decodeInterlaced(bytes: Uint8Array, chunks: Chunk[]): DecodedPng {
  const { width, height, depth } = pngHeader(bytes);
  const named = (...types: string[]) => chunks.filter(({ type }) => types.includes(type)).map((chunk) => chunk.bytes);
  let rows = unzlibSync(join(named("IDAT").map((chunk) => chunk.subarray(8, -4))));
  const data = new Uint8Array(width * height);
  let palette;
  for (const [left, top, across, down] of passes) {
    const [passWidth, passHeight] = [Math.ceil((width - left) / across), Math.ceil((height - top) / down)];
    if (passWidth <= 0 || passHeight <= 0) continue;
    const length = passHeight * (1 + Math.ceil((passWidth * depth) / 8));
    const packed = zlibSync(rows.subarray(0, length), { level: 0 });
    rows = rows.subarray(length);

    const head = [bytes.subarray(0, 16), uint32(passWidth), uint32(passHeight), bytes.subarray(24, 28), [0], uint32(0)];
    const body = [uint32(packed.length), new TextEncoder().encode("IDAT"), packed, uint32(0)];
    const pass = decodeUnpacked(join([...head, ...named("PLTE", "tRNS"), ...body, ...named("IEND")]), false);
    palette = pass.palette;
    for (let y = 0, from = 0; y < passHeight; y++) {
      for (let x = left; x < width; x += across) data[(top + y * down) * width + x] = pass.data[from++];
    }
  }
  return { width, height, depth: 8, channels: 1, data, palette, text: {} };
}

const uint32 = (value: number) => Uint8Array.of(value >> 24, value >> 16, value >> 8, value);

function join(parts: ArrayLike<number>[]): Uint8Array {
  const joined = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}
