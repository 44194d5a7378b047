// Decodes just the first rows of a large picture. A JPEG or BMP is rewritten as a shorter one.
import type { PictureFormat } from "../sniff.ts";
import { bmpHeader, headers, jpegHeader } from "./headers.ts";
import { pngHeader } from "./png-header.ts";
import { decodeRaster } from "./png.ts";
import type { Raster } from "./raster.ts";

/** About `pixels` pixels, or the whole picture if that is smaller. Undefined if the format cannot decode only some rows. */
export async function decodePreview(
  format: PictureFormat,
  bytes: Uint8Array,
  pixels: number,
): Promise<Raster | undefined> {
  const { width, height } = headers[format](bytes);
  const fraction = Math.min(1, pixels / (width * height));
  if (format === "png") {
    return fraction < 1 && pngHeader(bytes).interlaced ? undefined : decodeRaster(bytes, fraction);
  }
  if (format === "webp") return fraction === 1 ? (await import("./webp.ts")).decodeRaster(bytes) : undefined;
  const short = fraction === 1 ? bytes : { jpeg: truncateJpeg, bmp: truncateBmp }[format](bytes, fraction);
  return short && (await (format === "jpeg" ? import("./jpeg.ts") : import("./bmp.ts"))).decodeRaster(short);
}

function truncateJpeg(bytes: Uint8Array, fraction: number): Uint8Array {
  const { rowsAt } = jpegHeader(bytes);
  const view = new DataView(new Uint8Array(bytes).buffer);
  view.setUint16(rowsAt, Math.ceil(view.getUint16(rowsAt) * fraction));
  return new Uint8Array(view.buffer);
}

function truncateBmp(bytes: Uint8Array, fraction: number): Uint8Array | undefined {
  const { width, height, topDown, os2 } = bmpHeader(bytes);
  if (os2) return;
  const rows = Math.ceil(height * fraction);
  const short = new Uint8Array(bytes.subarray(0, 4096 + 4 * (width + 1) * rows));
  new DataView(short.buffer).setInt32(22, topDown ? -rows : rows, true);
  return short;
}
