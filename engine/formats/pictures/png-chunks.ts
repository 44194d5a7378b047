// The structure of a PNG: its chunks and its stored samples.
import { decode, type DecodedPng } from "fast-png";

export interface Chunk {
  type: string;
  /** From its length to its checksum. */
  bytes: Uint8Array;
}

export function pngChunks(bytes: Uint8Array): Chunk[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const chunks: Chunk[] = [];
  for (let at = 8; at + 12 <= bytes.length;) {
    const type = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    chunks.push({ type, bytes: bytes.subarray(at, (at += 12 + view.getUint32(at))) });
    if (type === "IEND") return chunks;
  }
  throw new Error("the PNG is cut off");
}

/** Decodes to one array element for each sample, where the file packs several into a byte. */
export function decodeUnpacked(bytes: Uint8Array, checkCrc: boolean): DecodedPng {
  const png = decode(bytes, { checkCrc });
  const { width, height, depth, data: packed } = png;
  if (depth >= 8) return png;
  const data = new Uint8Array(width * height);
  const rowBytes = Math.ceil((width * depth) / 8);
  for (let y = 0; y < height; y++) {
    for (let x = 0, bit = 0; x < width; x++, bit += depth) {
      data[y * width + x] = (packed[y * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
    }
  }
  return { ...png, data };
}
