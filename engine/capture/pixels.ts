// From pixels as GL reads them (RGBA, bottom row first) to what picture and video encoders take.

/** What `toYuv` makes. The values stay sRGB, as they are on the screen. */
export const YUV_COLOR_SPACE = {
  primaries: "bt709",
  transfer: "iec61966-2-1",
  matrix: "bt709",
  fullRange: false,
} as const;

const OPAQUE = 0xff000000;

/** Flips the rows in place, and sets alpha to 1: blending lowers it, but the screen ignores it. */
export function flipRows(pixels: Uint32Array, width: number): void {
  for (let top = 0, bottom = pixels.length - width; top <= bottom; top += width, bottom -= width) {
    for (let x = 0; x < width; x++) {
      const above = pixels[top + x];
      pixels[top + x] = pixels[bottom + x] | OPAQUE;
      pixels[bottom + x] = above | OPAQUE;
    }
  }
}

/** BT.709 luma from 16 to 235, with weights in 16-bit fixed point. */
const luma = (pixel: number) =>
  (11966 * (pixel & 255) + 40254 * ((pixel >> 8) & 255) + 4064 * ((pixel >> 16) & 255) + 0x108000) >> 16;

/** Planar 4:2:0, top row first. Left to a browser, the matrix differs by platform and is often untagged. */
export function toYuv(pixels: Uint32Array, width: number, height: number): Uint8Array<ArrayBuffer> {
  const chromaLength = Math.ceil(width / 2) * Math.ceil(height / 2);
  const planes = new Uint8Array(width * height + 2 * chromaLength);
  let chroma = width * height;
  for (let y = 0; y < height; y += 2) {
    // At an odd size, the last row and column pair with themselves.
    const down = y + 1 < height ? width : 0;
    for (let x = 0; x < width; x += 2, chroma++) {
      const across = x + 1 < width ? 1 : 0;
      const from = (height - 1 - y) * width + x;
      const to = y * width + x;
      const a = pixels[from];
      const b = pixels[from + across];
      const c = pixels[from - down];
      const d = pixels[from - down + across];
      planes[to] = luma(a);
      planes[to + across] = luma(b);
      planes[to + down] = luma(c);
      planes[to + down + across] = luma(d);
      const redAndBlue = (a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff);
      const red = redAndBlue & 0xffff;
      const green = ((a & 0xff00) + (b & 0xff00) + (c & 0xff00) + (d & 0xff00)) >> 8;
      const blue = redAndBlue >> 16;
      planes[chroma] = (-6596 * red - 22188 * green + 28784 * blue + 0x2020000) >> 18;
      planes[chroma + chromaLength] = (28784 * red - 26145 * green - 2639 * blue + 0x2020000) >> 18;
    }
  }
  return planes;
}

/** Straight-alpha RGBA, top row first, and its place from the frame's top left. */
export interface Patch {
  x: number;
  y: number;
  image: Pick<ImageData, "width" | "height" | "data">;
  opacity: number;
}

/** Blends in sRGB, as a browser lays an element over a canvas. */
export function blendPatch(pixels: Uint8Array, frame: { width: number; height: number }, patch: Patch): void {
  const { x, y, opacity } = patch;
  const { width, height, data } = patch.image;
  const [left, right] = [Math.max(0, x), Math.min(frame.width, x + width)];
  const scale = Math.round(257 * opacity);
  for (let row = Math.max(0, y); row < Math.min(frame.height, y + height); row++) {
    let to = 4 * ((frame.height - 1 - row) * frame.width + left);
    for (
      let from = 4 * ((row - y) * width + left - x), end = from + 4 * (right - left);
      from < end;
      from += 4, to += 4
    ) {
      const alpha = data[from + 3] * scale;
      if (alpha === 0) continue;
      pixels[to] += ((data[from] - pixels[to]) * alpha + 0x8000) >> 16;
      pixels[to + 1] += ((data[from + 1] - pixels[to + 1]) * alpha + 0x8000) >> 16;
      pixels[to + 2] += ((data[from + 2] - pixels[to + 2]) * alpha + 0x8000) >> 16;
    }
  }
}
