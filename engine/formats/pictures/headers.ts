// What the first bytes of a picture say about it, so that its size is known and checked before it is decoded.
import { checkGridSize } from "../limits.ts";
import { pngHeader } from "./png-header.ts";

export const headers = { png: pngHeader, jpeg: jpegHeader, bmp: bmpHeader, webp: webpHeader };

export function bmpHeader(bytes: Uint8Array) {
  if (bytes.length < 30) throw new Error("the BMP is cut off");
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const os2 = bytes[14] === 12;
  const width = os2 ? view.getUint16(18, true) : view.getInt32(18, true);
  const rows = os2 ? view.getUint16(20, true) : view.getInt32(22, true);
  checkGridSize(width, Math.abs(rows));
  return { width, height: Math.abs(rows), topDown: rows < 0, depth: bytes[os2 ? 24 : 28], os2 };
}

export function webpHeader(bytes: Uint8Array) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < Math.max(30, view.getUint32(4, true) + 8)) throw new Error("the WebP is cut off");
  const typeAt = (at: number) => String.fromCharCode(...bytes.subarray(at, at + 4));
  let at = 12;
  // Each chunk is a type, a length and its content, padded to an even length.
  for (; at + 18 <= bytes.length && !/^VP8[ L]/.test(typeAt(at)); at += at & 1) at += 8 + view.getUint32(at + 4, true);
  if (at + 18 > bytes.length) throw new Error("the WebP is damaged, or an animation");
  const lossy = typeAt(at) === "VP8 ";
  const size = view.getUint32(at + (lossy ? 14 : 9), true);
  const [width, height] = lossy
    ? [size & 0x3fff, (size >> 16) & 0x3fff]
    : [1 + (size & 0x3fff), 1 + ((size >> 14) & 0x3fff)];
  checkGridSize(width, height);
  return { width, height, lossy };
}

export function jpegHeader(bytes: Uint8Array) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let [width, height, channels, rowsAt, orientation] = [0, 0, 0, 0, 1];
  for (let at = 2; at + 10 < bytes.length;) {
    const marker = bytes[at + 1];
    if (bytes[at] !== 0xff || marker === 0xff) {
      at++;
      continue;
    }
    const end = at + 2 + view.getUint16(at + 2);
    if (marker === 0xe1) orientation = exifOrientation(bytes.subarray(at + 4, end)) ?? orientation;
    if (marker >= 0xc0 && marker <= 0xcf && ![0xc4, 0xc8, 0xcc].includes(marker)) {
      rowsAt = at + 5;
      [height, width, channels] = [view.getUint16(at + 5), view.getUint16(at + 7), bytes[at + 9]];
    }
    if (marker === 0xda) {
      checkGridSize(width, height);
      if (orientation > 4) [width, height] = [height, width];
      return { width, height, channels, orientation, rowsAt, scanStart: end };
    }
    at = end;
  }
  throw new Error("the JPEG is cut off");
}

function exifOrientation(segment: Uint8Array): number | undefined {
  if (segment.length < 16 || String.fromCharCode(...segment.subarray(0, 4)) !== "Exif") return;
  const tiff = new DataView(segment.buffer, segment.byteOffset + 6, segment.length - 6);
  const little = segment[6] === 0x49;
  const directory = tiff.getUint32(4, little);
  for (let i = 0, at = directory + 2; at + 12 <= tiff.byteLength && i < tiff.getUint16(directory, little); i++) {
    const value = tiff.getUint16(at + 8, little);
    if (tiff.getUint16(at, little) === 0x112 && value >= 1 && value <= 8) return value;
    at += 12;
  }
}
