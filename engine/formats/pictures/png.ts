// PNG at every depth. Samples are taken as stored: gamma and colour profiles would bend heights.
import { decode, type DecodedPng } from "fast-png";
import { pngHeader } from "./headers.ts";
import type { Raster } from "./raster.ts";

export interface Chunk {
  type: string;
  /** From its length to its checksum. */
  bytes: Uint8Array;
}

export async function decodeRaster(bytes: Uint8Array, checkCrc = true): Promise<Raster> {
  const { width, height, depth, interlaced } = pngHeader(bytes);
  const chunks = pngChunks(bytes);
  // The library inflates all that it is given, however little the header asks for.
  const packedLength = chunks.reduce((sum, chunk) => sum + (chunk.type === "IDAT" ? chunk.bytes.length - 12 : 0), 0);
  if (packedLength > 4096 + 10 * height * (width + 2))
    throw new Error("the PNG is damaged (it has far more data than pixels)");
  let png: DecodedPng;
  try {
    if (interlaced && depth < 8) png = (await import("./png-interlaced.ts")).decodeInterlaced(bytes, chunks);
    else png = decodeUnpacked(bytes, checkCrc);
  } catch (cause) {
    throw new Error(`the PNG is damaged (${(cause as Error).message})`, { cause });
  }
  const raster = { format: "PNG", width, height, channels: png.channels, data: png.data as Raster["data"] };
  if (png.channels > 1 || (!png.palette && depth >= 8)) return raster;
  const greys = 2 ** depth;
  return withPalette(raster, png.palette ?? Array.from({ length: greys }, (_, i) => [(i * 255) / (greys - 1)]));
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

function withPalette(raster: Raster, palette: number[][]): Raster {
  const indices = raster.data;
  const channels = palette[0].length;
  const table = new Uint8Array(256 * channels);
  table.set(palette.flat());
  const data = new Uint8Array(indices.length * channels);
  for (let i = 0, to = 0; i < indices.length; i++) {
    for (let c = 0; c < channels; c++) data[to++] = table[indices[i] * channels + c];
  }
  return { ...raster, channels, data };
}
