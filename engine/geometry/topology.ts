// Recovers a connected, consistently wound surface from triangles as files hold them.
import { edgeTwins, nextCorner, NONE } from "./edges.ts";

/** For each vertex, the first one at the same position, found through an open-addressed hash table of the coordinates' bits. */
function firstAtPosition(positions: Float32Array): Uint32Array {
  const count = positions.length / 3;
  const coordinates = new Float32Array(positions.length);
  for (let i = 0; i < positions.length; i++) coordinates[i] = positions[i] + 0; // Turns -0 into 0.
  const bits = new Int32Array(coordinates.buffer);
  const shift = Math.clz32(2 * count + 1);
  const table = new Int32Array(2 ** (32 - shift)).fill(NONE);
  const first = new Uint32Array(count);
  for (let vertex = 0; vertex < count; vertex++) {
    const at = 3 * vertex;
    let hash = 0;
    for (let i = at; i < at + 3; i++) hash = Math.imul(hash ^ (hash >>> 15) ^ bits[i], 0x9e3779b1);
    let slot = hash >>> shift;
    for (; table[slot] !== NONE; slot = (slot + 1) & (table.length - 1)) {
      const other = 3 * table[slot];
      if (bits[other] === bits[at] && bits[other + 1] === bits[at + 1] && bits[other + 2] === bits[at + 2]) break;
    }
    if (table[slot] === NONE) table[slot] = vertex;
    first[vertex] = table[slot];
  }
  return first;
}

/** The triangles that are wound against most of their connected piece. */
function minorityWinding(indices: Uint32Array, twins: Int32Array): number[] {
  const count = indices.length / 3;
  const sides = new Int8Array(count);
  const queue = new Uint32Array(count);
  const minority: number[] = [];
  for (let seed = 0; seed < count; seed++) {
    if (sides[seed] !== 0) continue;
    sides[seed] = 1;
    queue[0] = seed;
    let size = 1;
    let balance = 0;
    for (let i = 0; i < size; i++) {
      const face = queue[i];
      balance += sides[face];
      for (let corner = 3 * face; corner < 3 * face + 3; corner++) {
        const twin = twins[corner];
        const neighbour = (twin / 3) | 0;
        if (twin === NONE || sides[neighbour] !== 0) continue;
        // Neighbours that agree run along their shared edge in opposite directions.
        sides[neighbour] = indices[twin] === indices[corner] ? -sides[face] : sides[face];
        queue[size++] = neighbour;
      }
    }
    if (balance === size) continue;
    for (let i = 0; i < size; i++) if (sides[queue[i]] === (balance < 0 ? 1 : -1)) minority.push(queue[i]);
  }
  return minority;
}

/**
 * A copy of the triangles in which each connected piece is wound as most of it was, and their `edgeTwins`.
 * Vertices at one position count as one, so the pieces connect across texture seams and in a triangle soup.
 */
export function connectSurface(
  positions: Float32Array,
  triangles: Uint32Array,
): { indices: Uint32Array; twins: Int32Array } {
  const first = firstAtPosition(positions);
  const indices = triangles.slice();
  const welded = new Uint32Array(indices.length);
  for (let corner = 0; corner < indices.length; corner++) welded[corner] = first[indices[corner]];

  let twins = edgeTwins(welded);
  const minority = minorityWinding(welded, twins);
  for (const face of minority) {
    for (const list of [indices, welded]) list.subarray(3 * face, 3 * face + 3).reverse();
  }
  if (minority.length > 0) twins = edgeTwins(welded);

  // A one-sided surface, such as a Moebius strip, has to be cut where its windings meet.
  for (let corner = 0; corner < twins.length; corner++) {
    if (twins[corner] !== NONE && welded[twins[corner]] !== welded[nextCorner(corner)]) twins[corner] = NONE;
  }
  return { indices, twins };
}
