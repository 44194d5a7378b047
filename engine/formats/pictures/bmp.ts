// BMP, by hand: bmp-ts 1.2 misreads OS/2 headers and 5-5-5 pixels, and fast-bmp 4 also run lengths and bit fields.
import { bmpHeader } from "./headers.ts";
import type { Raster } from "./raster.ts";

const [PLAIN, RLE8, RLE4, BIT_FIELDS, ALPHA_BIT_FIELDS] = [0, 1, 2, 3, 6];

export async function decodeRaster(bytes: Uint8Array): Promise<Raster> {
  const { width, height, topDown, depth, os2 } = bmpHeader(bytes);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [start, headerSize] = [view.getUint32(10, true), bytes[14]];
  if (bytes.length <= Math.max(start, 14 + headerSize)) throw new Error("the BMP is cut off");
  const compression = headerSize < 20 ? PLAIN : view.getUint32(30, true);
  const runs = (compression === RLE8 && depth === 8) || (compression === RLE4 && depth === 4);
  const fields = (compression === BIT_FIELDS || compression === ALPHA_BIT_FIELDS) && (depth === 16 || depth === 32);
  if (!(runs || fields || (compression === PLAIN && [1, 2, 4, 8, 16, 24, 32].includes(depth)))) {
    throw new Error(`a BMP of ${depth} bits with compression ${compression} is not read: save it as PNG`);
  }
  if (runs && topDown) throw new Error("the BMP is damaged: its height is negative, which run lengths do not allow");
  const stride = runs ? width : Math.ceil((width * depth) / 32) * 4;
  const rows = runs ? expandRuns(bytes.subarray(start), width, height, depth) : bytes.subarray(start);
  if (rows.length < stride * (height - 1) + Math.ceil((width * depth) / 8)) throw new Error("the BMP is cut off");

  let readRow: RowReader;
  if (depth <= 8) readRow = paletteRows(bytes.subarray(14 + headerSize, start), os2 ? 3 : 4, runs ? 8 : depth);
  else if (fields) {
    const count = headerSize >= 56 || compression === ALPHA_BIT_FIELDS ? 4 : 3;
    const masks = Array.from({ length: count }, (_, i) => view.getUint32(54 + 4 * i, true));
    readRow = maskedRows(masks, depth / 8);
  } else readRow = depth === 16 ? maskedRows([0x7c00, 0x3e0, 0x1f], 2) : bgrRows(depth / 8);

  const pixels = new Uint32Array(width * height);
  for (let y = 0; y < height; y++) {
    const top = (topDown ? y : height - 1 - y) * width;
    readRow(rows.subarray(y * stride), pixels.subarray(top, top + width));
  }
  return { format: "BMP", width, height, channels: 4, data: new Uint8Array(pixels.buffer) };
}

type RowReader = (row: Uint8Array, pixels: Uint32Array) => void;

const opaqueBgr = (bytes: Uint8Array, at: number) =>
  0xff000000 | (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2];

const bgrRows =
  (size: number): RowReader =>
  (row, pixels) => {
    for (let x = 0; x < pixels.length; x++) pixels[x] = opaqueBgr(row, x * size);
  };

function paletteRows(entries: Uint8Array, entrySize: number, depth: number): RowReader {
  const palette = Int32Array.from({ length: 256 }, (_, i) => opaqueBgr(entries, i * entrySize));
  return (row, pixels) => {
    for (let x = 0, bit = 0; x < pixels.length; x++, bit += depth) {
      pixels[x] = palette[(row[bit >> 3] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1)];
    }
  };
}

/** `masks` are red, green, blue and perhaps alpha. */
function maskedRows(masks: number[], size: number): RowReader {
  const scales = masks.map((mask) => mask && 255 / mask);
  const opaque = masks[3] ? 0 : 0xff000000;
  return (row, pixels) => {
    for (let x = 0; x < pixels.length; x++) {
      let stored = 0;
      for (let k = 0; k < size; k++) stored |= row[x * size + k] << (8 * k);
      let pixel = opaque;
      for (let c = 0; c < masks.length; c++) pixel |= Math.round(((stored & masks[c]) >>> 0) * scales[c]) << (8 * c);
      pixels[x] = pixel;
    }
  };
}

/** Expands RLE4 or RLE8 to one palette index in each byte. */
function expandRuns(runs: Uint8Array, width: number, height: number, depth: number): Uint8Array {
  const indices = new Uint8Array(width * height);
  const index = (byte: number, k: number) => (depth === 8 ? byte : k & 1 ? byte & 15 : byte >> 4);
  let [x, y] = [0, 0];
  for (let at = 0; at + 1 < runs.length;) {
    const count = runs[at++];
    const code = runs[at++];
    const length = count || (code > 2 ? code : 0);
    // Some writers pad a row to four bytes.
    if (length > 0 && (y >= height || x + length >= width + 32 / depth))
      throw new Error("the BMP is damaged: a run leaves the picture");
    if (count > 0) for (let k = 0; k < count && x < width; k++) indices[y * width + x++] = index(code, k);
    else if (code === 0) [x, y] = [0, y + 1];
    else if (code === 1) return indices;
    else if (code === 2) [x, y] = [x + runs[at++], y + runs[at++]];
    else {
      for (let k = 0; k < code && x < width; k++) indices[y * width + x++] = index(runs[at + ((k * depth) >> 3)], k);
      at += Math.ceil((code * depth) / 16) * 2;
    }
  }
  if (y * width + x < indices.length) throw new Error("the BMP is cut off");
  return indices;
}
