// JPEG through libjpeg built for WebAssembly, so that pixels equal those of a C program. EXIF rotation is applied.
import createDecoder from "@jsquash/jpeg/codec/dec/mozjpeg_dec.js";
import { jpegHeader } from "./headers.ts";
import { nodeBinary } from "./node-binary.ts";
import type { Raster } from "./raster.ts";

export async function decodeRaster(bytes: Uint8Array): Promise<Raster> {
  const { width, height, channels, orientation, scanStart } = jpegHeader(bytes);
  if (channels === 4) throw new Error("the JPEG is CMYK: save it as RGB or grey");
  // libjpeg would paint the missing part grey.
  if (!hasEndMarker(bytes, scanStart)) throw new Error("the JPEG is cut off");

  // An instance never gives memory back, nor recovers from an error, so each picture gets its own.
  let errorText = "";
  const decoder = await createDecoder({
    wasmBinary: nodeBinary("@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm"),
    printErr: (text: string) => (errorText ||= text),
  });
  let stored;
  try {
    stored = decoder.decode(bytes as BufferSource, false);
  } catch (error) {
    errorText ||= (error as Error).message;
  }
  if (!stored || /premature|bad/i.test(errorText)) throw new Error(`the JPEG cannot be decoded (${errorText})`);

  const pixels = applyOrientation(new Uint32Array(stored.data.buffer), width, height, orientation);
  const note = orientation > 1 ? `Turned upright, as EXIF orientation ${orientation} asks.` : undefined;
  return { format: "JPEG", width, height, channels: 4, data: new Uint8Array(pixels.buffer), lossy: true, note };
}

function hasEndMarker(bytes: Uint8Array, scanStart: number): boolean {
  for (let at = bytes.length - 2; at >= scanStart; at--) if (bytes[at] === 0xff && bytes[at + 1] === 0xd9) return true;
  return false;
}

/** `width` and `height` are those of the upright picture. */
function applyOrientation(stored: Uint32Array, width: number, height: number, orientation: number): Uint32Array {
  if (orientation === 1) return stored;
  let [across, down] = orientation > 4 ? [height, 1] : [1, width];
  let first = 0;
  if ([2, 3, 6, 7].includes(orientation)) [first, across] = [(width - 1) * across, -across];
  if ([3, 4, 7, 8].includes(orientation)) [first, down] = [first + (height - 1) * down, -down];
  const oriented = new Uint32Array(stored.length);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++) oriented[to++] = stored[first + y * down + x * across];
  }
  return oriented;
}
