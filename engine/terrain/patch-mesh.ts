// The one small mesh that every patch of every terrain draws, and the walls that close a terrain's sides.
// A vertex is (column, y, row) within the patch. y is 0 on the ground, 1 at a wall's foot and 2 under the middle.

import type { MeshData } from "../formats/types.ts";
import { latticeLines, latticeTriangles } from "../geometry/lattice.ts";
import { PATCH_CELLS } from "../geometry/terrain/decimate.ts";

const SIDE = PATCH_CELLS + 1;

export function groundPatch(): MeshData {
  const positions = Array.from({ length: SIDE * SIDE }, (_, vertex) => [vertex % SIDE, 0, Math.floor(vertex / SIDE)]);
  return {
    kind: "mesh",
    positions: new Float32Array(positions.flat()),
    indices: latticeTriangles(SIDE, SIDE),
    edges: latticeLines(SIDE, SIDE),
  };
}

/** All four sides. The vertex shader collapses those that are not on the border of the data. */
export function wallPatch(): MeshData {
  // prettier-ignore
  const sides = [[0, 1], [1, 0], [0, -1], [-1, 0]];
  const vertices = sides.flatMap(([outX, outZ]) =>
    Array.from({ length: 3 * SIDE }, (_, vertex) => {
      const [along, half] = [(vertex % SIDE) - PATCH_CELLS / 2, PATCH_CELLS / 2];
      const [x, z] = [half + outX * half + outZ * along, half + outZ * half - outX * along];
      return { position: [x, Math.floor(vertex / SIDE), z], normal: [outX, 0, outZ] };
    }),
  );
  return {
    kind: "mesh",
    positions: new Float32Array(vertices.flatMap(({ position }) => position)),
    normals: new Float32Array(vertices.flatMap(({ normal }) => normal)),
    indices: new Uint32Array(
      sides.flatMap((_, side) => [...latticeTriangles(SIDE, 3)].map((index) => index + side * 3 * SIDE)),
    ),
  };
}
