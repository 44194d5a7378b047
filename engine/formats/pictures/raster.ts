// What every picture decoder gives, and the two things made of it: RGBA pixels or heights.
import { settle, type StoredGrid } from "../stored-grid.ts";
import type { Corrections, Heightfield, Pixels, Reading, Source } from "../types.ts";

/** Interleaved samples, top row first: grey, grey and alpha, RGB or RGBA. */
export interface Raster {
  format: string;
  width: number;
  height: number;
  channels: number;
  data: Uint8Array | Uint16Array;
  /** Compression has disturbed the samples, so they cannot be an elevation encoding. */
  lossy?: boolean;
  /** What the decoder did that the report should mention. */
  note?: string;
}

/** `place` is what a georeferenced picture knows besides its pixels. */
export async function readRaster(raster: Raster, source: Source, place: Partial<StoredGrid> = {}): Promise<Reading> {
  const reading: Reading =
    source.as === "picture"
      ? { format: raster.format, data: toPixels(raster), assumptions: [] }
      : await toHeights(raster, source.corrections, place);
  if (raster.note) reading.assumptions.unshift({ text: raster.note, used: {} });
  return reading;
}

/** Whether no pixel's channels differ by more than `tolerance`. */
export function isGrey({ data, channels }: Pick<Raster, "data" | "channels">, tolerance = 0): boolean {
  if (channels < 3) return true;
  for (let i = 0; i < data.length; i += channels) {
    if (Math.abs(data[i] - data[i + 1]) > tolerance || Math.abs(data[i + 2] - data[i + 1]) > tolerance) return false;
  }
  return true;
}

function toPixels({ width, height, channels, data }: Raster): Pixels {
  if (channels === 4 && data instanceof Uint8Array) return { kind: "pixels", width, height, data };
  const rgba = new Uint8Array(width * height * 4);
  const shift = data instanceof Uint16Array ? 8 : 0;
  const step = channels < 3 ? 0 : 1;
  const hasAlpha = channels % 2 === 0;
  for (let from = 0, to = 0; to < rgba.length; from += channels, to += 4) {
    rgba[to] = data[from] >> shift;
    rgba[to + 1] = data[from + step] >> shift;
    rgba[to + 2] = data[from + 2 * step] >> shift;
    rgba[to + 3] = hasAlpha ? data[from + channels - 1] >> shift : 255;
  }
  return { kind: "pixels", width, height, data: rgba };
}

async function toHeights(
  raster: Raster,
  corrections: Corrections,
  place: Partial<StoredGrid>,
): Promise<Reading<Heightfield>> {
  const { format, width, height, channels, data } = raster;
  const elevation = () => import("./elevation-encoding.ts");
  const encoding = corrections.encoding ?? (channels < 3 ? "luma" : (await elevation()).detectEncoding(raster));
  if (encoding !== "luma") {
    const encoded = (await elevation()).elevationGrid(toPixels(raster), encoding);
    return settle({ ...place, format, ...encoded }, corrections);
  }
  const grey = isGrey(raster);
  const [bits, white] = data instanceof Uint16Array ? [16, 65535] : [8, 255];
  const text = `Heights are ${grey ? `${bits}-bit grey levels` : `the Rec. 601 luma of ${bits}-bit colours`}, 0 to ${white}.`;
  const heights = channels === 1 ? new Float32Array(data) : luma(raster);
  const colors = grey ? undefined : toPixels(raster);
  return settle(
    { ...place, format, width, height, heights, white, colors, assumptions: [{ text, used: { encoding } }] },
    corrections,
  );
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
