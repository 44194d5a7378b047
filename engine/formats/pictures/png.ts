// PNG at every depth. Samples are taken as stored: gamma and colour profiles would bend heights.
import type { DecodedPng } from "fast-png";
import { pngHeader } from "./headers.ts";
import { decodeUnpacked, pngChunks } from "./png-chunks.ts";
import type { Raster } from "./raster.ts";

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
