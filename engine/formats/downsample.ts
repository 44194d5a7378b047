// Downsamples heights or a picture that are too large to draw.
import { grouped } from "./limits.ts";
import { resample, resamplePixels } from "./resample.ts";
import type { Heightfield, Pixels, Reading } from "./types.ts";

/** The reading with `maxSide` as its longer side, and an assumption that says so. */
export function downsample({ format, data, assumptions }: Reading<Heightfield | Pixels>, maxSide: number): Reading {
  // A heightfield's extent is its cells, one fewer than its samples.
  const border = data.kind === "pixels" ? 0 : 1;
  const scale = (Math.floor(maxSide) - border) / (Math.max(data.width, data.height) - border);
  const [width, height] = [data.width, data.height].map((side) =>
    Math.min(side, Math.max(1, Math.round((side - border) * scale)) + border),
  );
  const text = `Reduced from ${grouped(data.width)} x ${grouped(data.height)} to ${grouped(width)} x ${grouped(height)} by averaging, to fit what can be drawn.`;
  return {
    format,
    data: data.kind === "pixels" ? resamplePixels(data, width, height) : resample(data, width, height),
    assumptions: [...assumptions, { text, used: {} }],
  };
}
