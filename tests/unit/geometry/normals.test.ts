import fc from "fast-check";
import { vec3 } from "gl-matrix";
import { describe, expect, test } from "vitest";
import { Mesh } from "../../../engine/components/mesh.ts";
import { buildMesh } from "../../../engine/geometry/meshes.ts";
import { averageNormals, withCreasedNormals } from "../../../engine/geometry/normals.ts";
import { box, cylinder, sphere } from "../../../engine/geometry/primitives.ts";
import { corners, expectClose, faceNormal, groupsOf, meshOf, openEdges, volume } from "./measure.ts";

const cubePoints = Array.from({ length: 8 }, (_, i) => [i & 1, i & 2, i & 4].map((bit) => (bit ? 1 : -1)));
const cubeQuads = groupsOf(4, [0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6]);
const cube = meshOf(
  cubePoints,
  cubeQuads.map(([a, b, c, d]) => [a, b, c, a, c, d]),
);
const flatNormals = (mesh) => corners(mesh).map((face) => face.map(() => faceNormal(face)));
const radialNormals = (mesh) => corners(mesh).map((face) => face.map((point) => vec3.normalize([], point)));
const reversing = (mesh, picks) => ({
  ...mesh,
  indices: Uint32Array.from(groupsOf(3, mesh.indices).flatMap((face, i) => (picks(i) ? face.toReversed() : face))),
});

describe("averageNormals", () => {
  test("weighs a small face like a large one", () => {
    const { positions, indices } = meshOf(groupsOf(3, [0, 0, 0, 0, 0, 1, 100, 0, 0, 0, 1, 0]), [0, 1, 2, 0, 3, 1]);
    const half = Math.SQRT1_2;
    expectClose(averageNormals(positions, indices), [half, half, 0, half, half, 0, 0, 1, 0, 1, 0, 0]);
  });

  test("points up where no face has area", () => {
    const { positions, indices } = meshOf(groupsOf(3, [0, 0, 0, 1, 0, 0, 2, 0, 0]), [0, 1, 2]);
    expect([...averageNormals(positions, indices)]).toEqual([0, 1, 0, 0, 1, 0, 0, 1, 0]);
  });
});

describe("withCreasedNormals", () => {
  test("keeps a cube flat, with three vertices at each corner", () => {
    const creased = withCreasedNormals(cube, 40);
    expect(creased.positions).toHaveLength(3 * 24);
    expect(corners(creased)).toEqual(corners(cube));
    expectClose(corners(creased, "normals"), flatNormals(cube));
  });

  test("rounds a cube evenly from 90 degrees up, whichever way its faces were cut", () => {
    const rounded = withCreasedNormals(cube, 90);
    expect(rounded.positions).toBe(cube.positions);
    expectClose(corners(rounded, "normals"), radialNormals(cube));
  });

  test("finds a cylinder's smooth side and sharp rims, across its seam", () => {
    const mesh = cylinder(16);
    expectClose(corners(withCreasedNormals(mesh, 40), "normals"), corners(mesh, "normals"));
  });

  test("smooths a soup of separate triangles, in which zero has either sign", () => {
    const points = corners(sphere(24)).flat();
    const signed = points.map((point, i) => point.map((value) => value || (i % 2 ? 0 : -0)));
    const soup = meshOf(signed, [...points.keys()]);
    expectClose(corners(withCreasedNormals(soup, 40), "normals"), radialNormals(soup), 0.02);
  });

  test("carries attributes to the copies and leaves its input alone", () => {
    const mesh = {
      ...cube,
      colors: Uint8Array.from({ length: 32 }, (_, i) => i),
      uvs: Float32Array.from({ length: 16 }, (_, i) => i),
      edges: Uint32Array.of(0, 1, 6, 7),
      texture: { kind: "pixels", width: 1, height: 1, data: new Uint8Array(4) },
    };
    const before = structuredClone(mesh);
    const creased = withCreasedNormals(mesh, 40);
    expect(corners(creased, "colors", 4)).toEqual(corners(mesh, "colors", 4));
    expect(corners(creased, "uvs", 2)).toEqual(corners(mesh, "uvs", 2));
    const points = groupsOf(3, creased.positions);
    expect([...creased.edges].map((vertex) => points[vertex])).toEqual([0, 1, 6, 7].map((i) => cubePoints[i]));
    expect(creased.texture).toBe(mesh.texture);
    expect(mesh).toEqual(before);
  });

  test("winds mixed faces as most of them are", () => {
    const ball = sphere(24);
    for (const outward of [1, -1]) {
      const creased = withCreasedNormals(
        reversing(ball, (face) => (face % 3 === 0) === outward > 0),
        40,
      );
      expect(openEdges(creased)).toEqual([]);
      expect(volume(creased)).toBeCloseTo(outward * volume(ball));
      const expected = radialNormals(creased).flat(2);
      expectClose(
        corners(creased, "normals"),
        expected.map((value) => outward * value),
        0.02,
      );
    }
  });

  test("cuts a Moebius strip rather than cancel its normals", () => {
    const points = Array.from({ length: 80 }, (_, i) => {
      const [angle, across] = [(Math.PI * (i >> 1)) / 20, i % 2 ? 0.2 : -0.2];
      const radius = 2 + across * Math.cos(angle / 2);
      return [radius * Math.cos(angle), across * Math.sin(angle / 2), radius * Math.sin(angle)];
    });
    const faces = Array.from({ length: 40 }, (_, i) => {
      const [a, b, c, d] = i < 39 ? [2 * i, 2 * i + 1, 2 * i + 2, 2 * i + 3] : [78, 79, 1, 0];
      return [a, c, b, b, c, d];
    });
    const creased = withCreasedNormals(meshOf(points, faces), 180);
    expectClose(corners(creased, "normals"), flatNormals(creased), 0.2);
  });

  test("gives any tangle of triangles unit normals and keeps its faces", () => {
    const triple = (value) => fc.tuple(value, value, value);
    const points = fc.array(triple(fc.constantFrom(0, 1, 2, 3, NaN, Infinity)), { minLength: 8, maxLength: 8 });
    const faces = fc.array(triple(fc.nat(7)), { maxLength: 40, size: "max" });
    const shapes = (mesh) => corners(mesh).map((face) => face.map(String).toSorted((a, b) => a.localeCompare(b)));
    const property = fc.property(points, faces, fc.nat(180), (somePoints, someFaces, degrees) => {
      const mesh = meshOf(somePoints, someFaces);
      const creased = withCreasedNormals(mesh, degrees);
      expect(shapes(creased)).toEqual(shapes(mesh));
      const lengths = groupsOf(3, creased.normals).map((normal) => Math.hypot(...normal));
      expectClose(lengths, new Float32Array(creased.positions.length / 3).fill(1));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test("a model without normals gets them when they are first asked for, and once", () => {
  const bare = { ...box(), normals: undefined };
  const geometry = buildMesh({ ...Mesh.defaults, shape: "model" }, bare);
  expect(geometry.mesh).toBe(bare);
  expectClose(corners(geometry.withNormals(), "normals"), corners(box(), "normals"));
  expect(geometry.withNormals()).toBe(geometry.withNormals());
  expect(buildMesh({ ...Mesh.defaults, shape: "model" }, box()).smoothed).toBeUndefined();
});
