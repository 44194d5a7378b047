// Debug lines that show a mesh's vertex normals.

import type { MeshData } from "../formats/types.ts";
import type { Lines } from "./bezier.ts";
import type { Lattice, MeshGeometry } from "./geometry.ts";
import { sequentialIndices } from "./lattice.ts";

/** More normals than this over a landscape would hide it. */
const MAX_LATTICE_NORMALS = 2500;

/** Every vertex of a model, or evenly spaced rows and columns of a lattice. */
function markedVertices(mesh: MeshData, lattice?: Lattice): Uint32Array {
  const all = sequentialIndices(mesh.normals ? mesh.positions.length / 3 : 0);
  if (!lattice) return all;
  const { columns } = lattice;
  const stride = Math.ceil(Math.sqrt(all.length / MAX_LATTICE_NORMALS));
  return all.filter((vertex) => (vertex % columns) % stride === 0 && Math.floor(vertex / columns) % stride === 0);
}

/** A line out from each vertex, shorter where vertices are dense. */
export function normalLines(geometry: MeshGeometry): Lines {
  const { lattice, min, max } = geometry;
  const mesh = geometry.withNormals?.() ?? geometry.mesh;
  const vertices = markedVertices(mesh, lattice);
  const diagonal = Math.hypot(max[0] - min[0], max[1] - min[1], max[2] - min[2]);
  const length = diagonal * Math.min(0.06, 1 / Math.sqrt(vertices.length));
  const positions = new Float32Array(vertices.length * 6).map((_, at) => {
    const from = 3 * vertices[Math.floor(at / 6)] + (at % 3);
    return mesh.positions[from] + (at % 6 < 3 ? 0 : length * mesh.normals![from]);
  });
  return { positions, edges: sequentialIndices(vertices.length * 2) };
}
