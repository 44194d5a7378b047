// Applies a file's rules to data passed in memory: it must be the right kind, and is downsampled if too large to draw.

import { downsample } from "../formats/downsample.ts";
import type { DataByRole, Heightfield, Pixels, Reading, Role } from "../formats/types.ts";

const NOUNS = { heightfield: "heights", pixels: "a picture", mesh: "a mesh", route: "a route" };

function limitSize<Data extends Heightfield | Pixels>(data: Data, maxSide: number): Reading<Data> {
  const reading = { format: "Data", data, assumptions: [] };
  return Math.max(data.width, data.height) > maxSide ? (downsample(reading, maxSide) as Reading<Data>) : reading;
}

export function conformData(
  source: string,
  data: DataByRole[Role],
  kind: keyof typeof NOUNS,
  maxSide: number,
): Reading {
  if (data.kind !== kind) throw new Error(`${source} is ${NOUNS[data.kind] ?? "unknown data"}, not ${NOUNS[kind]}`);
  if (data.kind === "route") return { format: "Data", data, assumptions: [] };
  if (data.kind === "pixels") return limitSize(data, maxSide);
  if (data.kind === "heightfield")
    return limitSize({ ...data, colors: data.colors && limitSize(data.colors, maxSide).data }, maxSide);
  const texture = limitSize(data.texture!, maxSide);
  return { ...texture, data: { ...data, texture: texture.data } };
}
