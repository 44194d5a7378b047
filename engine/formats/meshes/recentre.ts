// A survey's mesh is in map coordinates, which 32-bit floats would round by up to half a metre.
import type { Assumption, MeshData } from "../types.ts";

/** At this many times its own size from the origin, a mesh has lost 8 of a float's 24 bits. */
const FAR = 256;

/** Rounds to 32 bits, relative to a nearby origin if the mesh is far from the file's own. */
export function recentre(exact: Float64Array, assumptions: Assumption[]): Pick<MeshData, "positions" | "origin"> {
  const first = Array.from(exact.subarray(0, 3), Math.round);
  const distance = Math.max(...first.map(Math.abs));
  if (distance < FAR || exact.some((value, i) => Math.abs(value - first[i % 3]) * FAR > distance))
    return { positions: new Float32Array(exact) };
  const positions = new Float32Array(exact.length);
  for (let i = 0; i < exact.length; i++) positions[i] = exact[i] - first[i % 3];
  assumptions.push({ text: `Vertices are kept relative to (${first.join(", ")}), to keep their precision.`, used: {} });
  return { positions, origin: [first[0], first[1], first[2]] };
}
