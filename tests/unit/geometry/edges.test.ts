import fc from "fast-check";
import { expect, test } from "vitest";
import { edgeTwins, uniqueEdges } from "../../../engine/geometry/edges.ts";
import { groupsOf } from "./measure.ts";

const name = (a, b) => `${Math.min(a, b)}-${Math.max(a, b)}`;

test("uniqueEdges lists each edge of any triangles once", () => {
  const vertex = fc.nat(7);
  const property = fc.property(fc.array(fc.tuple(vertex, vertex, vertex), { maxLength: 30 }), (faces) => {
    const all = faces.flatMap((face) => face.map((from, i) => [from, face[(i + 1) % 3]]));
    const expected = new Set(all.filter(([a, b]) => a !== b).map(([a, b]) => name(a, b)));
    const listed = groupsOf(2, uniqueEdges(Uint32Array.from(faces.flat()))).map(([a, b]) => name(a, b));
    expect(listed).toHaveLength(expected.size);
    expect(new Set(listed)).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});

test("edgeTwins joins two triangles past a degenerate one on the same edge", () => {
  const twins = edgeTwins(Uint32Array.of(0, 1, 2, 1, 1, 2, 2, 1, 3));
  expect([...twins]).toEqual([-1, 6, -1, -1, -1, -1, 1, -1, -1]);
});
