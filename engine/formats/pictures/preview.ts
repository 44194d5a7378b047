// Decodes just the first rows of a large picture, by rewriting it as a shorter one.
import type { PictureFormat } from "../sniff.ts";
import { bmpHeader, headers, jpegHeader } from "./headers.ts";
import type { Raster } from "./raster.ts";

const decoders = { png: () => import("./png.ts"), jpeg: () => import("./jpeg.ts"), bmp: () => import("./bmp.ts") };
const shorteners = {
  png: async (bytes: Uint8Array, fraction: number) => (await import("./png-rebuild.ts")).shortenPng(bytes, fraction),
  jpeg: shortenJpeg,
  bmp: shortenBmp,
};

/** About `pixels` pixels, or the whole picture if that is smaller. Undefined where the rows cannot be had alone. */
export async function decodePreview(
  format: PictureFormat,
  bytes: Uint8Array,
  pixels: number,
): Promise<Raster | undefined> {
  const { width, height } = headers[format](bytes);
  const short = width * height <= pixels ? bytes : await shorteners[format](bytes, pixels / (width * height));
  return short && (await decoders[format]()).decodeRaster(short, false);
}

function shortenJpeg(bytes: Uint8Array, fraction: number): Uint8Array {
  const { rowsAt } = jpegHeader(bytes);
  const view = new DataView(new Uint8Array(bytes).buffer);
  view.setUint16(rowsAt, Math.ceil(view.getUint16(rowsAt) * fraction));
  return new Uint8Array(view.buffer);
}

function shortenBmp(bytes: Uint8Array, fraction: number): Uint8Array | undefined {
  const { width, height, topDown, os2 } = bmpHeader(bytes);
  if (os2) return;
  const rows = Math.ceil(height * fraction);
  const short = new Uint8Array(bytes.subarray(0, 4096 + 4 * (width + 1) * rows));
  new DataView(short.buffer).setInt32(22, topDown ? -rows : rows, true);
  return short;
}
