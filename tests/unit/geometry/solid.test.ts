import { expect, test } from "vitest";
import { box, plane, sphere, torus } from "../../../engine/geometry/primitives.ts";
import { isSolid } from "../../../engine/geometry/solid.ts";

test("watertight meshes are solid, across seams in their vertices", () => {
  expect([box(), sphere(8), torus(8, 0.2)].map(isSolid)).toEqual([true, true, true]);
});

test("a hole, a flipped face or a piece that is inside out can show a back face", () => {
  const { positions, indices } = box();
  const flipped = indices.slice();
  flipped.subarray(0, 3).reverse();
  const withInvertedPiece = {
    positions: Float32Array.of(...positions, ...positions.map((at) => 3 - at / 2)),
    indices: Uint32Array.of(...indices, ...indices.map((index) => index + positions.length / 3)),
  };
  const meshes = [
    plane(),
    { positions, indices: indices.subarray(3) },
    { positions, indices: flipped },
    withInvertedPiece,
  ];
  expect(meshes.map(isSolid)).toEqual([false, false, false, false]);
});
