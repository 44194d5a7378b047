// The one small mesh that every patch of every terrain draws, and the walls that close a terrain's sides.
// A vertex is (column, y, row) within the patch. y is 0 on the ground, 1 at a wall's foot and 2 under the middle.

import type { MeshData } from "../formats/types.ts";
import { latticeLines, latticeTriangles } from "../geometry/lattice.ts";
import { PATCH_CELLS } from "../geometry/terrain/decimate.ts";

const SIDE = PATCH_CELLS + 1;

/**
 * The cells of `latticeTriangles`, in an order that shades few vertices twice. A software renderer shades the next four
 * indices at each cache miss, so each pair of rows starts with cells that share no vertex, and lists their corners first.
 */
function groundTriangles(): Uint32Array {
  const everyOther = (from: number) => Array.from({ length: PATCH_CELLS / 2 }, (_, i) => from + 2 * i);
  const rows = everyOther(0).flatMap((row) => [row, row - 1]);
  const cells = [...rows.filter((row) => row >= 0), PATCH_CELLS - 1].flatMap((row) =>
    [...everyOther(0), ...everyOther(1)].map((column) => row * SIDE + column),
  );
  return Uint32Array.from(cells.flatMap((a) => [a, a + SIDE, a + 1, a + SIDE + 1, a + 1, a + SIDE]));
}

export function groundPatch(): MeshData {
  const positions = Array.from({ length: SIDE * SIDE }, (_, vertex) => [vertex % SIDE, 0, Math.floor(vertex / SIDE)]);
  return {
    kind: "mesh",
    positions: new Float32Array(positions.flat()),
    indices: groundTriangles(),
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
