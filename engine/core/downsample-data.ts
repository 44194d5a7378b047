// Applies a file's rules to data passed in memory: it must be the right kind, and is downsampled if too large to draw.

import { reduce } from "../formats/reduce.ts";
import type { DataByRole, Heightfield, Pixels, Reading, Role } from "../formats/types.ts";

const NOUNS = { heightfield: "heights", pixels: "a picture", mesh: "a mesh" };

function downsample<Data extends Heightfield | Pixels>(data: Data, maxSide: number): Reading<Data> {
  const reading = { format: "Data", data, assumptions: [] };
  return Math.max(data.width, data.height) > maxSide ? (reduce(reading, maxSide) as Reading<Data>) : reading;
}

export function conformData(
  source: string,
  data: DataByRole[Role],
  kind: keyof typeof NOUNS,
  maxSide: number,
): Reading {
  if (data.kind !== kind) throw new Error(`${source} is ${NOUNS[data.kind] ?? "unknown data"}, not ${NOUNS[kind]}`);
  if (data.kind === "pixels") return downsample(data, maxSide);
  if (data.kind === "heightfield")
    return downsample({ ...data, colors: data.colors && downsample(data.colors, maxSide).data }, maxSide);
  const texture = downsample(data.texture!, maxSide);
  return { ...texture, data: { ...data, texture: texture.data } };
}
