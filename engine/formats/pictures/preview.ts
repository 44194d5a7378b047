// Decodes just the first rows of a large picture, by rewriting it as a shorter one.
import { Unzlib } from "fflate";
import type { PictureFormat } from "../sniff.ts";
import { bmpHeader, headers, jpegHeader, pngHeader } from "./headers.ts";
import type { Raster } from "./raster.ts";

const decoders = { png: () => import("./png.ts"), jpeg: () => import("./jpeg.ts"), bmp: () => import("./bmp.ts") };
const shorteners = { png: shortenPng, jpeg: shortenJpeg, bmp: shortenBmp };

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

async function shortenPng(bytes: Uint8Array, fraction: number): Promise<Uint8Array | undefined> {
  const { width, height, interlaced } = pngHeader(bytes);
  if (interlaced) return;
  const [{ pngChunks }, { rebuildPng, join }] = await Promise.all([
    import("./png-chunks.ts"),
    import("./png-rebuild.ts"),
  ]);
  const rows = Math.ceil(height * fraction);
  const chunks = pngChunks(bytes);
  const inflated: Uint8Array[] = [];
  const enough = rows * (1 + 4 * width);
  let wanted = enough;
  const inflater = new Unzlib((part) => {
    inflated.push(part);
    wanted -= part.length;
  });
  for (const chunk of chunks.filter(({ type }) => type === "IDAT")) {
    const data = chunk.bytes.subarray(8, -4);
    for (let at = 0; at < data.length && wanted > 0; at += 16384) inflater.push(data.subarray(at, at + 16384));
  }
  return rebuildPng(chunks, width, rows, join(inflated).subarray(0, enough));
}
