// Lines that show how a mesh is made.

import type { Lines } from "./bezier.ts";
import type { MeshGeometry } from "./geometry.ts";

/** A line out from each vertex, shorter where vertices are dense. */
export function normalLines({ mesh: { positions, normals }, min, max }: MeshGeometry): Lines {
  const vertices = normals ? positions.length / 3 : 0;
  const diagonal = Math.hypot(max[0] - min[0], max[1] - min[1], max[2] - min[2]);
  const length = diagonal * Math.min(0.06, 1.2 / Math.sqrt(vertices));
  const ends = new Float32Array(vertices * 6);
  for (let i = 0; i < vertices * 3; i++) {
    ends[i] = positions[i];
    ends[vertices * 3 + i] = positions[i] + normals![i] * length;
  }
  return { positions: ends, edges: new Uint32Array(vertices * 2).map((_, end) => (end >> 1) + (end & 1) * vertices) };
}
