// Whether a mesh shows only front faces to an eye outside it.

import { vec3 } from "gl-matrix";
import type { MeshData } from "../formats/types.ts";
import { NONE } from "./edges.ts";
import { connectSurface } from "./topology.ts";

/** Finding out would delay a larger mesh's first frame. */
const MAX_TRIANGLES = 100_000;

/** True if every connected piece is watertight, consistently wound, and has a positive volume. */
export function isSolid({ positions, indices }: MeshData): boolean {
  if (indices.length > 3 * MAX_TRIANGLES) return false;
  const { indices: rewound, twins } = connectSurface(positions, indices);
  if (twins.includes(NONE) || rewound.some((index, corner) => index !== indices[corner])) return false;

  const [a, b, c] = [vec3.create(), vec3.create(), vec3.create()];
  const read = (into: vec3, corner: number) => {
    const at = 3 * indices[corner];
    return vec3.set(into, positions[at], positions[at + 1], positions[at + 2]);
  };
  const visited = new Uint8Array(indices.length / 3);
  for (let seed = 0; seed < visited.length; seed++) {
    if (visited[seed]++) continue;
    const apex = read(vec3.create(), 3 * seed);
    const piece = [seed];
    let volume = 0;
    for (const face of piece) {
      [a, b, c].forEach((point, i) => {
        vec3.subtract(point, read(point, 3 * face + i), apex);
        const neighbour = Math.floor(twins[3 * face + i] / 3);
        if (!visited[neighbour]) piece.push(neighbour);
        visited[neighbour] = 1;
      });
      volume += vec3.dot(a, vec3.cross(b, b, c));
    }
    if (volume <= 0) return false;
  }
  return true;
}
