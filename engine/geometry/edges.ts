// Finds which triangles share an edge, in linear time and without hashing.
// A corner is a place in the index list, and also names the half-edge from it to the triangle's next corner.

export const NONE = -1;

export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);
export const previousCorner = (corner: number): number => (corner % 3 === 0 ? corner + 2 : corner - 1);

/** For each corner, the next one whose edge joins the same two vertices either way round, or NONE. */
function nextDuplicates(indices: Uint32Array): Int32Array {
  let vertexCount = 0;
  for (let corner = 0; corner < indices.length; corner++) vertexCount = Math.max(vertexCount, indices[corner] + 1);

  // Chain the edges by their lower vertex, latest first.
  const heads = new Int32Array(vertexCount).fill(NONE);
  const links = new Int32Array(indices.length);
  for (let corner = 0; corner < indices.length; corner++) {
    const lower = Math.min(indices[corner], indices[nextCorner(corner)]);
    links[corner] = heads[lower];
    heads[lower] = corner;
  }

  // Within a chain, copies have the same upper vertex. Each link is overwritten with the answer once it is followed.
  const seenFrom = new Int32Array(vertexCount).fill(NONE);
  const seenAt = new Int32Array(vertexCount);
  for (let lower = 0; lower < vertexCount; lower++) {
    for (let corner = heads[lower]; corner !== NONE;) {
      const following = links[corner];
      const upper = Math.max(indices[corner], indices[nextCorner(corner)]);
      links[corner] = seenFrom[upper] === lower ? seenAt[upper] : NONE;
      seenFrom[upper] = lower;
      seenAt[upper] = corner;
      corner = following;
    }
  }
  return links;
}

/** Index pairs that draw each edge of the triangles once. */
export function uniqueEdges(indices: Uint32Array): Uint32Array {
  const later = nextDuplicates(indices);
  const edges = new Uint32Array(2 * indices.length);
  let at = 0;
  for (let corner = 0; corner < indices.length; corner++) {
    const from = indices[corner];
    const to = indices[nextCorner(corner)];
    if (later[corner] !== NONE || from === to) continue;
    edges[at++] = from;
    edges[at++] = to;
  }
  return edges.slice(0, at);
}

/**
 * For each corner, the one that has the same edge in the neighbouring triangle, or NONE.
 * More than two triangles on an edge pair off in order. A degenerate triangle has no twins.
 */
export function edgeTwins(indices: Uint32Array): Int32Array {
  const later = nextDuplicates(indices);
  const twins = new Int32Array(indices.length).fill(NONE);
  const degenerate = (corner: number) => {
    const at = corner - (corner % 3);
    return indices[at] === indices[at + 1] || indices[at + 1] === indices[at + 2] || indices[at + 2] === indices[at];
  };
  for (let corner = 0; corner < indices.length; corner++) {
    if (twins[corner] !== NONE || degenerate(corner)) continue;
    let twin = later[corner];
    while (twin !== NONE && degenerate(twin)) twin = later[twin];
    if (twin === NONE) continue;
    twins[corner] = twin;
    twins[twin] = corner;
  }
  return twins;
}
