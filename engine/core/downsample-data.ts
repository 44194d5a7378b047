// Holds data that a program passed in memory to what is asked of a file: the right kind, and a size that can be drawn.

import { reduce } from "../formats/reduce.ts";
import type { DataByRole, Heightfield, Pixels, Reading, Role } from "../formats/types.ts";

const NOUNS = { heightfield: "heights", pixels: "a picture", mesh: "a mesh" };

function shrunk<Data extends Heightfield | Pixels>(data: Data, maxSide: number): Reading<Data> {
  const reading = { format: "Data", data, assumptions: [] };
  return Math.max(data.width, data.height) > maxSide ? (reduce(reading, maxSide) as Reading<Data>) : reading;
}

export function fitted(source: string, data: DataByRole[Role], kind: keyof typeof NOUNS, maxSide: number): Reading {
  if (data.kind !== kind) throw new Error(`${source} is ${NOUNS[data.kind] ?? "unknown data"}, not ${NOUNS[kind]}`);
  if (data.kind === "pixels") return shrunk(data, maxSide);
  if (data.kind === "heightfield")
    return shrunk({ ...data, colors: data.colors && shrunk(data.colors, maxSide).data }, maxSide);
  const texture = shrunk(data.texture!, maxSide);
  return { ...texture, data: { ...data, texture: texture.data } };
}
