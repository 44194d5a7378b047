// Vertex normals for meshes that come without them. A vertex with no face of any area gets +Y.
import type { MeshData } from "../formats/types.ts";
import { nextCorner, NONE, previousCorner } from "./edges.ts";
import { connectSurface } from "./topology.ts";

/** The unit normal of each triangle, or zero where it has no area. Also fills in the angle at each corner, if asked. */
function faceNormals(positions: Float32Array, indices: Uint32Array, angles?: Float32Array): Float32Array {
  const normals = new Float32Array(indices.length);
  for (let at = 0; at < indices.length; at += 3) {
    const a = 3 * indices[at];
    const b = 3 * indices[at + 1];
    const c = 3 * indices[at + 2];
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    const length = Math.sqrt(x * x + y * y + z * z);
    if (!(length > 0 && length < Infinity)) continue;
    normals[at] = x / length;
    normals[at + 1] = y / length;
    normals[at + 2] = z / length;
    if (!angles) continue;
    const dot = ux * vx + uy * vy + uz * vz;
    angles[at] = Math.atan2(length, dot);
    angles[at + 1] = Math.atan2(length, ux * ux + uy * uy + uz * uz - dot);
    angles[at + 2] = Math.PI - angles[at] - angles[at + 1];
  }
  return normals;
}

/** Scales each vector to unit length, in place. */
export function normalizeAll(vectors: Float32Array): Float32Array {
  for (let at = 0; at < vectors.length; at += 3) {
    const length = Math.sqrt(vectors[at] ** 2 + vectors[at + 1] ** 2 + vectors[at + 2] ** 2);
    if (length === 0) vectors[at + 1] = 1;
    else for (let i = at; i < at + 3; i++) vectors[i] /= length;
  }
  return vectors;
}

/** For each vertex, the mean of the unit normals of the faces that touch it, whatever their size. */
export function averageNormals(positions: Float32Array, indices: Uint32Array): Float32Array {
  const faces = faceNormals(positions, indices);
  const sums = new Float32Array(positions.length);
  for (let face = 0; face < indices.length; face += 3) {
    for (let corner = face; corner < face + 3; corner++) {
      const at = 3 * indices[corner];
      sums[at] += faces[face];
      sums[at + 1] += faces[face + 1];
      sums[at + 2] += faces[face + 2];
    }
  }
  return normalizeAll(sums);
}

/** Unlinks the twins whose faces meet at more than the crease angle, or have no area. */
function cutCreases(twins: Int32Array, faces: Float32Array, creaseDegrees: number): void {
  // The epsilon keeps faces that meet at exactly the angle on the smooth side, despite rounding.
  const minCosine = Math.cos((creaseDegrees * Math.PI) / 180) - 1e-6;
  const hasArea = (face: number) => faces[face] !== 0 || faces[face + 1] !== 0 || faces[face + 2] !== 0;
  for (let corner = 0; corner < twins.length; corner++) {
    const twin = twins[corner];
    if (twin < corner) continue;
    const a = corner - (corner % 3);
    const b = twin - (twin % 3);
    const cosine = faces[a] * faces[b] + faces[a + 1] * faces[b + 1] + faces[a + 2] * faces[b + 2];
    if (cosine < minCosine || !hasArea(a) || !hasArea(b)) twins[corner] = twins[twin] = NONE;
  }
}

/** Lists the corners that surround a vertex with no crease between them and `start`, and returns how many. */
function collectFan(twins: Int32Array, start: number, fan: Uint32Array): number {
  let size = 0;
  let corner = start;
  do {
    fan[size++] = corner;
    corner = twins[previousCorner(corner)];
  } while (corner !== NONE && corner !== start);
  if (corner === start) return size;
  for (let twin = twins[start]; twin !== NONE; twin = twins[nextCorner(twin)]) fan[size++] = nextCorner(twin);
  return size;
}

/** An attribute with copies of the `originals` vertices added at its end. */
function withCopies<Values extends Float32Array | Uint8Array>(values: Values, size: number, originals: number[]) {
  if (originals.length === 0) return values;
  const longer = new (values.constructor as new (length: number) => Values)(values.length + size * originals.length);
  longer.set(values);
  let at = values.length;
  for (const vertex of originals) for (let i = 0; i < size; i++) longer[at++] = values[size * vertex + i];
  return longer;
}

/**
 * The mesh with normals that are smooth except across edges sharper than `creaseDegrees`, and with consistent winding.
 * Faces weigh by their angle at the vertex, so the way a polygon was cut into triangles does not show.
 * Vertices keep their numbers, and the copies that creases need come after them.
 */
export function withCreasedNormals(mesh: MeshData, creaseDegrees: number): MeshData {
  const { indices, twins } = connectSurface(mesh.positions, mesh.indices);
  const angles = new Float32Array(indices.length);
  const faces = faceNormals(mesh.positions, indices, angles);
  cutCreases(twins, faces, creaseDegrees);

  const count = mesh.positions.length / 3;
  const normals = new Float32Array(3 * (count + indices.length));
  const originals: number[] = [];
  const lastFan = new Int32Array(count).fill(NONE);
  const lastCopy = new Uint32Array(count);
  const fan = new Uint32Array(indices.length);
  for (let start = 0; start < indices.length; start++) {
    // A corner has no angle when its face has no area, or once its fan is done.
    if (angles[start] === 0) continue;
    const size = collectFan(twins, start, fan);
    let x = 0;
    let y = 0;
    let z = 0;
    for (let i = 0; i < size; i++) {
      const corner = fan[i];
      const face = corner - (corner % 3);
      x += angles[corner] * faces[face];
      y += angles[corner] * faces[face + 1];
      z += angles[corner] * faces[face + 2];
      angles[corner] = 0;
    }
    for (let i = 0; i < size; i++) {
      const vertex = indices[fan[i]];
      if (lastFan[vertex] !== start) {
        const copy = lastFan[vertex] === NONE ? vertex : count + originals.push(vertex) - 1;
        lastFan[vertex] = start;
        lastCopy[vertex] = copy;
        normals[3 * copy] = x;
        normals[3 * copy + 1] = y;
        normals[3 * copy + 2] = z;
      }
      indices[fan[i]] = lastCopy[vertex];
    }
  }

  return {
    ...mesh,
    indices,
    positions: withCopies(mesh.positions, 3, originals),
    normals: normalizeAll(normals.slice(0, 3 * (count + originals.length))),
    ...(mesh.colors && { colors: withCopies(mesh.colors, 4, originals) }),
    ...(mesh.uvs && { uvs: withCopies(mesh.uvs, 2, originals) }),
  };
}
