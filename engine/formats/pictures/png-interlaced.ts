// fast-png misreads interlaced files of 1, 2 or 4 bits. Each of the seven passes is a small plain picture, so it is
// given them one at a time.
import type { DecodedPng } from "fast-png";
import { unzlibSync } from "fflate";
import { pngHeader } from "./headers.ts";
import { type Chunk, decodeUnpacked } from "./png.ts";
import { join, rebuildPng } from "./png-rebuild.ts";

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
  let rows = unzlibSync(join(chunks.filter(({ type }) => type === "IDAT").map((chunk) => chunk.bytes.subarray(8, -4))));
  const data = new Uint8Array(width * height);
  let palette;
  for (const [left, top, across, down] of passes) {
    const [passWidth, passHeight] = [Math.ceil((width - left) / across), Math.ceil((height - top) / down)];
    if (passWidth <= 0 || passHeight <= 0) continue;
    const length = passHeight * (1 + Math.ceil((passWidth * depth) / 8));
    const pass = decodeUnpacked(rebuildPng(chunks, passWidth, passHeight, rows.subarray(0, length)), false);
    rows = rows.subarray(length);
    palette = pass.palette;
    for (let y = 0, from = 0; y < passHeight; y++) {
      for (let x = left; x < width; x += across) data[(top + y * down) * width + x] = pass.data[from++];
    }
  }
  return { width, height, depth: 8, channels: 1, data, palette, text: {} };
}
