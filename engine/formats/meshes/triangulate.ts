// Triangulates polygons, including concave ones, and keeps their winding.
import earcut from "earcut";
import { checkLimit } from "../limits.ts";
import { integers } from "../typed-list.ts";
import type { MeshData } from "../types.ts";
import { createVertexSplitter } from "./vertex-splitter.ts";

/** `corners` holds the vertices of each face in turn, and `sizes` how many each has. */
export function triangulate(
  positions: Float32Array,
  corners: Uint32Array,
  sizes: Uint32Array,
): Pick<MeshData, "indices" | "edges"> {
  let triangles = 0;
  let allTriangles = true;
  for (let face = 0; face < sizes.length; face++) {
    triangles += Math.max(0, sizes[face] - 2);
    allTriangles &&= sizes[face] === 3;
  }
  checkLimit("triangles", triangles);
  if (allTriangles) return { indices: corners };

  const indices = integers(triangles * 3);
  for (let face = 0, start = 0; face < sizes.length; start += sizes[face++]) {
    const size = sizes[face];
    if (size < 3) continue;
    let order = TRIANGLE;
    if (size === 4) order = isDiagonalOutside(positions, corners, start) ? QUAD_BY_1_3 : QUAD_BY_0_2;
    if (size > 4) order = clipEars(positions, corners.subarray(start, start + size));
    for (let k = 0; k < order.length; k++) indices.push(corners[start + order[k]]);
  }
  return { indices: indices.toArray(), edges: faceEdges(positions.length / 3, corners, sizes) };
}

const TRIANGLE = [0, 1, 2];
const QUAD_BY_0_2 = [0, 1, 2, 0, 2, 3];
const QUAD_BY_1_3 = [1, 2, 3, 1, 3, 0];

/** Whether corners 1 and 3 of a quad lie on the same side of the diagonal from corner 0 to corner 2. */
function isDiagonalOutside(positions: Float32Array, corners: Uint32Array, start: number): boolean {
  let uv = 0,
    ud = 0,
    vd = 0,
    dd = 0;
  for (let axis = 0; axis < 3; axis++) {
    const origin = positions[corners[start] * 3 + axis];
    const u = positions[corners[start + 1] * 3 + axis] - origin;
    const d = positions[corners[start + 2] * 3 + axis] - origin;
    const v = positions[corners[start + 3] * 3 + axis] - origin;
    uv += u * v;
    ud += u * d;
    vd += v * d;
    dd += d * d;
  }
  // (u x d) . (v x d)
  return uv * dd - ud * vd >= 0;
}

function clipEars(positions: Float32Array, face: Uint32Array): number[] {
  // Earcut works in two dimensions: use the axis plane on which the face's projection is largest.
  let flat: number[] = [];
  let area = 0;
  for (let axis = 0; axis < 3; axis++) {
    const projected = [];
    for (const vertex of face) projected.push(positions[vertex * 3 + axis], positions[vertex * 3 + ((axis + 1) % 3)]);
    let projectedArea = 0;
    for (let k = 2; k < face.length; k++) projectedArea += signedArea(projected, 0, k - 1, k);
    if (Math.abs(projectedArea) >= Math.abs(area)) [flat, area] = [projected, projectedArea];
  }
  const order = earcut(flat);
  let cutArea = 0;
  for (let k = 0; k < order.length; k += 3) cutArea += signedArea(flat, order[k], order[k + 1], order[k + 2]);
  return cutArea * area < 0 ? order.reverse() : order;
}

function signedArea(xy: number[], a: number, b: number, c: number): number {
  const [x, y] = [xy[2 * a], xy[2 * a + 1]];
  return (xy[2 * b] - x) * (xy[2 * c + 1] - y) - (xy[2 * b + 1] - y) * (xy[2 * c] - x);
}

function faceEdges(vertexCount: number, corners: Uint32Array, sizes: Uint32Array): Uint32Array {
  const seen = createVertexSplitter(vertexCount);
  const edges = integers(corners.length);
  for (let face = 0, start = 0; face < sizes.length; start += sizes[face++]) {
    for (let k = 0, before = sizes[face] - 1; k < sizes[face]; before = k++) {
      const a = corners[start + before];
      const b = corners[start + k];
      if (a === b || seen.find(Math.min(a, b), Math.max(a, b)) < edges.length / 2) continue;
      edges.push(a);
      edges.push(b);
    }
  }
  return edges.toArray();
}
