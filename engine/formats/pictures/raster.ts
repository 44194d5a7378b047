// What every picture decoder gives, and the two things made of it: RGBA pixels or heights.
import { buildHeightfield, type StoredGrid } from "../stored-grid.ts";
import type { Assumption, Heightfield, Pixels, Reading, Source } from "../types.ts";

/** Interleaved samples, top row first: grey, grey and alpha, RGB or RGBA. */
export interface Raster {
  format: string;
  width: number;
  height: number;
  channels: number;
  data: Uint8Array | Uint16Array;
  /** The colour that stands for no data. Grey uses the first number. */
  transparent?: number[];
  /** Opacity that is stored apart from the samples. */
  mask?: Uint8Array;
  coordinates?: StoredGrid["coordinates"];
  /** Compression has disturbed the samples, so they cannot be an elevation encoding. */
  lossy?: boolean;
  /** What the decoder did that the report should mention. */
  note?: string;
}

export async function readRaster(raster: Raster, source: Source): Promise<Reading> {
  const { format, note, coordinates } = raster;
  const assumptions = note ? [{ text: note, used: {} }] : [];
  if (source.as !== "picture") return toHeights(raster, source, assumptions);
  const reading = { format, data: toPixels(raster), assumptions };
  if (!coordinates && !source.sidecars?.size) return reading;
  return (await import("../coordinates/locate.ts")).locatePicture(reading, coordinates, source);
}

/** Whether no pixel's channels differ by more than `tolerance`. */
export function isGrey({ data, channels }: Pick<Raster, "data" | "channels">, tolerance = 0): boolean {
  if (channels < 3) return true;
  for (let i = 0; i < data.length; i += channels) {
    if (Math.abs(data[i] - data[i + 1]) > tolerance || Math.abs(data[i + 2] - data[i + 1]) > tolerance) return false;
  }
  return true;
}

/** From 0 to 255 for each pixel, and 0 only where it is wholly transparent. Undefined if the file stores none. */
function opacityOf({ width, height, channels, data, transparent, mask }: Raster): Uint8Array | undefined {
  if (channels % 2 && !transparent) return mask;
  const opacity = mask ?? new Uint8Array(width * height).fill(255);
  if (transparent) {
    const step = channels < 3 ? 0 : 1;
    const [r, g, b] = [0, step, 2 * step].map((channel) => transparent[channel]);
    for (let i = 0, at = 0; at < data.length; i++, at += channels)
      if (data[at] === r && data[at + step] === g && data[at + 2 * step] === b) opacity[i] = 0;
  } else {
    const shift = data instanceof Uint16Array ? 8 : 0;
    for (let i = 0, at = channels - 1; at < data.length; i++, at += channels)
      opacity[i] = data[at] >> shift || Math.min(1, data[at]);
  }
  return opacity;
}

function toPixels(raster: Raster): Pixels {
  const { width, height, channels, data } = raster;
  if (channels === 4 && data instanceof Uint8Array) return { kind: "pixels", width, height, data };
  const words = new Int32Array(width * height);
  const opacity = opacityOf(raster);
  for (let at = 0; at < words.length; at += width)
    packRow(data.subarray(at * channels), channels, opacity?.subarray(at), words.subarray(at, at + width));
  return { kind: "pixels", width, height, data: new Uint8Array(words.buffer) };
}

function packRow(samples: Raster["data"], channels: number, opacity: Uint8Array | undefined, words: Int32Array): void {
  const shift = samples instanceof Uint16Array ? 8 : 0;
  const step = channels < 3 ? 0 : 1;
  for (let from = 0, to = 0; to < words.length; from += channels, to++) {
    const rgb =
      (samples[from] >> shift) | ((samples[from + step] >> shift) << 8) | ((samples[from + 2 * step] >> shift) << 16);
    words[to] = rgb | ((opacity ? opacity[to] : 255) << 24);
  }
}

async function toHeights(raster: Raster, source: Source, notes: Assumption[]): Promise<Reading<Heightfield>> {
  const { format, width, height, channels, data, coordinates } = raster;
  const { corrections } = source;
  const elevation = () => import("./elevation-encoding.ts");
  let { encoding } = corrections;
  if (corrections.base !== undefined || corrections.step !== undefined) encoding ??= "terrain-rgb";
  encoding ??= channels < 3 ? "luma" : (await elevation()).detectEncoding(raster);
  let grid: Omit<StoredGrid, "format">;
  if (encoding === "luma") {
    const grey = isGrey(raster);
    const [bits, white] = data instanceof Uint16Array ? [16, 65535] : [8, 255];
    const text = `Heights are ${grey ? `${bits}-bit grey levels` : `the Rec. 601 luma of ${bits}-bit colours`}, 0 to ${white}.`;
    const heights = channels === 1 ? new Float32Array(data) : luma(raster);
    const colors = grey ? undefined : toPixels(raster);
    const opacity = format === "JPEG" ? undefined : opacityOf(raster);
    // Some programs write an alpha channel that they do not use as all zeros.
    const mask = opacity?.some((alpha) => alpha > 0) ? opacity : undefined;
    grid = { width, height, heights, white, colors, mask, assumptions: [{ text, used: { encoding } }] };
  } else grid = (await elevation()).elevationGrid(toPixels(raster), encoding, corrections);
  return buildHeightfield({ ...grid, format, coordinates, assumptions: [...notes, ...grid.assumptions!] }, source);
}

function luma({ width, height, channels, data }: Raster): Float32Array {
  const heights = new Float32Array(width * height);
  for (let row = 0; row < height; row++) {
    lumaOfRow(data.subarray(row * width * channels), channels, heights.subarray(row * width, (row + 1) * width));
  }
  return heights;
}

function lumaOfRow(samples: Raster["data"], channels: number, heights: Float32Array): void {
  const step = channels < 3 ? 0 : 1;
  for (let from = 0, to = 0; to < heights.length; from += channels, to++) {
    heights[to] = (299 * samples[from] + 587 * samples[from + step] + 114 * samples[from + 2 * step]) / 1000;
  }
}
