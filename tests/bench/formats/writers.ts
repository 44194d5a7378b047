// Small writers of each file format, so that tests and the benchmark can make their own inputs.
import { crc32, deflateSync } from "node:zlib";
import createJpegEncoder from "@jsquash/jpeg/codec/enc/mozjpeg_enc.js";
import { defaultOptions } from "@jsquash/jpeg/meta.js";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

export const utf8 = (text) => new TextEncoder().encode(text);
export const bytesOf = (array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
export const concat = (parts) => bytesOf(Buffer.concat(parts));

export function grid(Type, width, height, valueAt) {
  const values = new Type(width * height);
  for (let y = 0, i = 0; y < height; y++) for (let x = 0; x < width; x++) values[i++] = valueAt(x, y);
  return values;
}

/** Joins lines a batch at a time, as a string cannot hold the largest files. */
export function textFile(count, lineAt) {
  const parts = [];
  for (let i = 0; i < count;) {
    let batch = "";
    while (i < count && batch.length < 1 << 20) batch += `${lineAt(i++)}\n`;
    parts.push(utf8(batch));
  }
  return concat(parts);
}

export function pngChunk(type, data) {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), Buffer.from(data), Buffer.alloc(4)]);
  chunk.writeUInt32BE(data.length, 0);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

/** `sampleAt(x, y, channel)` gives each stored sample. `chunks` go before the pixels. */
export function png(
  width,
  height,
  sampleAt,
  { depth = 8, channels = 1, indexed = false, interlaced = false, chunks = [] } = {},
) {
  const rows = [];
  for (const [left, top, across, down] of interlaced ? ADAM7 : [[0, 0, 1, 1]]) {
    const columns = Math.ceil((width - left) / across);
    for (let y = top; y < height && columns > 0; y += down) {
      const row = Buffer.alloc(1 + Math.ceil((columns * channels * depth) / 8));
      for (let x = left, bit = 8; x < width; x += across) {
        for (let channel = 0; channel < channels; channel++, bit += depth) {
          const sample = sampleAt(x, y, channel);
          if (depth === 16) row.writeUInt16BE(sample & 0xffff, bit >> 3);
          else row[bit >> 3] |= sample << (8 - depth - (bit & 7));
        }
      }
      // The Sub filter.
      const pixelBytes = Math.ceil((channels * depth) / 8);
      for (let i = row.length - 1; i > pixelBytes; i--) row[i] -= row[i - pixelBytes];
      row[0] = 1;
      rows.push(row);
    }
  }
  const header = Buffer.from([
    0,
    0,
    0,
    0,
    0,
    0,
    0,
    0,
    depth,
    indexed ? 3 : [0, 4, 2, 6][channels - 1],
    0,
    0,
    +interlaced,
  ]);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  const packed = deflateSync(Buffer.concat(rows), { level: 1 });
  const data = [];
  for (let at = 0; at < packed.length; at += 65536) data.push(pngChunk("IDAT", packed.subarray(at, at + 65536)));
  return concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    pngChunk("IHDR", header),
    ...chunks,
    ...data,
    pngChunk("IEND", []),
  ]);
}

/** `colorAt(x, y)` gives [red, green, blue]. */
export async function jpeg(width, height, colorAt, { orientation = 0, progressive = false } = {}) {
  const wasmBinary = readFileSync(createRequire(import.meta.url).resolve("@jsquash/jpeg/codec/enc/mozjpeg_enc.wasm"));
  const rgba = grid(Uint32Array, width, height, (x, y) =>
    colorAt(x, y).reduce((sum, value, i) => sum | (value << (8 * i)), 255 << 24),
  );
  const options = { ...defaultOptions, quality: 95, progressive, baseline: !progressive };
  const file = (await createJpegEncoder({ wasmBinary })).encode(bytesOf(rgba), width, height, options);
  if (!orientation) return file;
  const exif = Buffer.from(
    `ffe100224578696600004d4d002a000000080001011200030000000100${"0" + orientation}000000000000`,
    "hex",
  );
  return concat([file.subarray(0, 2), exif, file.subarray(2)]);
}

/** `data` is the pixel array as stored, and `table` the palette or the bit masks. */
export function bmp(width, height, depth, data, { compression = 0, table = [], os2 = false } = {}) {
  const head = Buffer.alloc(os2 ? 26 : 54);
  head.write("BM");
  head.writeUInt32LE(head.length + table.length, 10);
  head.writeUInt32LE(head.length - 14, 14);
  if (os2) [width, height, 1, depth].forEach((value, i) => head.writeUInt16LE(value, 18 + 2 * i));
  else [width, height, 1 | (depth << 16), compression].forEach((value, i) => head.writeInt32LE(value, 18 + 4 * i));
  return concat([head, Uint8Array.from(table), Uint8Array.from(data)]);
}

/** A mid-grey colour JPEG too large for the encoder's memory: each block is two zero bits. */
export function flatJpeg(side) {
  const size = side.toString(16).padStart(4, "0");
  const oneCode = `01${"00".repeat(16)}`;
  const head = `ffd8ffdb004300${"01".repeat(64)}ffc0001108${size}${size}03011100021100031100ffc4002600${oneCode}10${oneCode}ffda000c03010002000300003f00`;
  return concat([Buffer.from(head, "hex"), new Uint8Array(((side / 8) ** 2 * 6) / 8), Uint8Array.of(0xff, 0xd9)]);
}
