// Resamples a picture onto another's grid, and composites it over what is there. Alpha is straight, not premultiplied.
import type { Point } from "../geo/crs.ts";
import { resamplePixels } from "./resample.ts";
import type { Pixels } from "./types.ts";
import { forEachSpan, type Grid } from "./warp.ts";

/** From this many source pixels to a target pixel, bilinear sampling would skip some, so they are averaged first. */
const AVERAGE_FROM = 2;

const wordsOf = ({ data }: Pixels) => new Int32Array(data.buffer, data.byteOffset, data.length / 4);

/** Blends two RGBA words, two channels at a time. `weight` is from 0 to 256. */
function lerp(a: number, b: number, weight: number): number {
  const redBlue = Math.imul(a & 0xff00ff, 256 - weight) + Math.imul(b & 0xff00ff, weight) + 0x800080;
  const greenAlpha = Math.imul((a >> 8) & 0xff00ff, 256 - weight) + Math.imul((b >> 8) & 0xff00ff, weight) + 0x800080;
  return ((redBlue >> 8) & 0xff00ff) | (greenAlpha & 0xff00ff00);
}

/** Blends two RGBA words by their weights and alphas, so that a transparent pixel's colour does not show. */
function mixByAlpha(a: number, weightA: number, b: number, weightB: number): number {
  const alphaB = (b >>> 24) * weightB;
  const alpha = (a >>> 24) * weightA + alphaB;
  return alpha === 0 ? 0 : (lerp(a, b, Math.round((256 * alphaB) / alpha)) & 0xffffff) | (Math.round(alpha) << 24);
}

/** `step` is how many source pixels one target pixel spans. */
export function drawOver(target: Pixels & Grid, picture: Pixels & Grid, step: Point): void {
  const [width, height] = [picture.width, picture.height].map((side, axis) =>
    step[axis] < AVERAGE_FROM ? side : Math.ceil(side / step[axis]),
  );
  const source = width < picture.width || height < picture.height ? resamplePixels(picture, width, height) : picture;
  const [from, to] = [wordsOf(source), wordsOf(target)];

  forEachSpan(target, source as Grid, (index, count, ...line) =>
    drawSpan(to.subarray(index, index + count), from, width, ...line),
  );
}

/** Samples `from`, which is `width` pixels wide, bilinearly along a line. */
function drawSpan(
  to: Int32Array,
  from: Int32Array,
  width: number,
  startX: number,
  startY: number,
  dx: number,
  dy: number,
): void {
  const height = (from.length / width) | 0;
  for (let index = 0; index < to.length; index++) {
    const x = startX + index * dx;
    const y = startY + index * dy;
    // The slack closes any gap that interpolation leaves between adjacent pictures.
    if (x < -0.52 || y < -0.52 || x > width - 0.48 || y > height - 0.48) continue;
    const column = x | 0;
    const row = y | 0;
    const s = x > 0 ? x - column : 0;
    const t = y > 0 ? y - row : 0;
    const at = row * width + column;
    const right = column < width - 1 ? 1 : 0;
    const below = row < height - 1 ? width : 0;
    const a = from[at];
    const b = from[at + right];
    const c = from[at + below];
    const d = from[at + below + right];
    if ((a & b & c & d) >>> 24 === 255) {
      const across = (256 * s + 0.5) | 0;
      to[index] = lerp(lerp(a, b, across), lerp(c, d, across), (256 * t + 0.5) | 0);
    } else if ((a | b | c | d) >>> 24 > 0) {
      const pixel = mixByAlpha(mixByAlpha(a, 1 - s, b, s), 1 - t, mixByAlpha(c, 1 - s, d, s), t);
      to[index] = mixByAlpha(pixel, 1, to[index], 1 - (pixel >>> 24) / 255);
    }
  }
}

/** Of a sample of the pixels that are not transparent, as an RGBA word with alpha 0. */
export function meanColor({ data }: Pixels): number {
  const sums = [0, 0, 0];
  let count = 0;
  const stride = 4 * Math.ceil(Math.sqrt(data.length) / 1000);
  for (let i = 0; i < data.length; i += stride) {
    if (data[i + 3] === 0) continue;
    for (let channel = 0; channel < 3; channel++) sums[channel] += data[i + channel];
    count++;
  }
  return sums.reduce((word, sum, channel) => word | ((sum / count) << (8 * channel)), 0);
}

/** A GPU's filtering blends the colour of transparent pixels into every edge, so black would show as a fringe. */
export function fillTransparent(picture: Pixels, color: number): void {
  const words = wordsOf(picture);
  for (let i = 0; i < words.length; i++) if (words[i] >>> 24 === 0) words[i] = color;
}
