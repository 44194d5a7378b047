// What the first bytes of a PNG say about it.
import { checkGridSize } from "../limits.ts";

export function pngHeader(bytes: Uint8Array) {
  if (bytes.length < 33) throw new Error("the PNG is cut off");
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const [width, height] = [view.getUint32(16), view.getUint32(20)];
  checkGridSize(width, height);
  return { width, height, depth: bytes[24], colorType: bytes[25], interlaced: bytes[28] === 1 };
}
