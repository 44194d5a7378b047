// Terrain-RGB and Terrarium tiles, whose red, green and blue are the three bytes of one number.
import type { StoredGrid } from "../stored-grid.ts";
import type { Corrections, Pixels } from "../types.ts";
import type { Raster } from "./raster.ts";

/** `reds` are the top bytes that heights on Earth can have. */
const encodings = {
  "terrain-rgb": { name: "Terrain-RGB", seaLevel: 100_000, perMetre: 10, reds: [0, 2] },
  terrarium: { name: "Terrarium", seaLevel: 128 << 16, perMetre: 256, reds: [84, 163] },
};
type Encoding = keyof typeof encodings;

/** Tile makers write black or transparent pixels where they have no data. */
export function elevationGrid(
  { width, height, data: rgba }: Pixels,
  encoding: Encoding,
  corrections: Corrections,
): Omit<StoredGrid, "format"> {
  const { name, seaLevel, perMetre } = encodings[encoding];
  const { base = -seaLevel / perMetre, step = 1 / perMetre } = corrections;
  const isStandard = base === -seaLevel / perMetre && step === 1 / perMetre;
  // With a base of its own, black may be a real height.
  const noData = isStandard ? 0 : -1;
  const [zero, divisor] = [-base / step, 1 / step];
  const heights = new Float32Array(rgba.length / 4);
  for (let from = 0, to = 0; to < heights.length; from += 4, to++) {
    const code = (rgba[from] << 16) | (rgba[from + 1] << 8) | rgba[from + 2];
    heights[to] = code === noData || rgba[from + 3] === 0 ? NaN : (code - zero) / divisor;
  }
  const text = `Colours encode heights ${isStandard ? `as ${name}` : `from ${base} in steps of ${step}`}.`;
  const assumptions = [{ text, used: { encoding, base, step } }];
  return { width, height, heights, assumptions, units: "metres", unitsReason: "as the encoding defines" };
}

export function detectEncoding(raster: Raster): Encoding | "luma" {
  if (raster.lossy || raster.channels < 3 || raster.data instanceof Uint16Array) return "luma";
  if (isEncodedAs(raster, "terrain-rgb", 0)) return "terrain-rgb";
  return isEncodedAs(raster, "terrarium", 8) || isEncodedAs(raster, "terrarium", 0) ? "terrarium" : "luma";
}

/**
 * Whether the byte at `shift` behaves as a digit of a smooth number: it changes far faster than the bytes above it, and
 * they step the other way when it wraps. In a photograph, channels change together.
 */
function isEncodedAs({ data, channels, width }: Raster, encoding: Encoding, shift: number): boolean {
  const { seaLevel, perMetre, reds } = encodings[encoding];
  const codeAt = (i: number) =>
    channels === 4 && data[i + 3] === 0 ? 0 : (data[i] << 16) | (data[i + 1] << 8) | data[i + 2];
  let [lowChange, highChange, wraps, carried, last, lowerBits, lowerChange] = [0, 0, 0, 0, 0, 0, 0];
  for (let i = 0; i < data.length; i += channels) {
    const code = codeAt(i);
    if (code === 0) continue;
    if (data[i] < reds[0] || data[i] > reds[1]) return false;
    last = code;
    lowerBits |= code & ((1 << shift) - 1);
    for (let side = 0; side < 2; side++) {
      const at = i - (side ? width : 1) * channels;
      const before = at >= 0 && (side || i % (width * channels)) ? codeAt(at) : 0;
      if (before === 0) continue;
      const low = ((code >> shift) & 255) - ((before >> shift) & 255);
      const high = (code >> (shift + 8)) - (before >> (shift + 8));
      if (shift) lowerChange += Math.abs((code & 255) - (before & 255));
      lowChange += Math.abs(low);
      highChange += Math.abs(high);
      if (Math.abs(low) > 128) wraps++;
      if (Math.abs(low) > 128 && low * high < 0) carried++;
    }
  }
  if (highChange > 0) return carried > wraps / 3 && lowChange > 4 * highChange;
  // Sea and plains never carry, but their upper bytes are constant at the height of some land, as no picture's are.
  const metres = (last - seaLevel) / perMetre;
  const isLand = lowChange > 0 && metres > -500 && metres < 6000;
  const isFraction = lowerBits === 0 || lowerChange > 4 * lowChange;
  return isFraction && (isLand || last >> (shift + 8) === seaLevel >> (shift + 8));
}
