// Decodes just the first rows of a large picture. A JPEG or BMP is rewritten as a shorter one.
import type { PictureFormat } from "../sniff.ts";
import { bmpHeader, headers, jpegHeader, pngHeader } from "./headers.ts";
import type { Raster } from "./raster.ts";

/** About `pixels` pixels, or the whole picture if that is smaller. Undefined where the rows cannot be had alone. */
export async function decodePreview(
  format: PictureFormat,
  bytes: Uint8Array,
  pixels: number,
): Promise<Raster | undefined> {
  const { width, height } = headers[format](bytes);
  const share = Math.min(1, pixels / (width * height));
  if (format === "png") {
    return share < 1 && pngHeader(bytes).interlaced ? undefined : (await import("./png.ts")).decodeRaster(bytes, share);
  }
  if (format === "webp") return share === 1 ? (await import("./webp.ts")).decodeRaster(bytes) : undefined;
  const short = share === 1 ? bytes : { jpeg: shortenJpeg, bmp: shortenBmp }[format](bytes, share);
  return short && (await (format === "jpeg" ? import("./jpeg.ts") : import("./bmp.ts"))).decodeRaster(short);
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
