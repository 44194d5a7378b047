import { vec3 } from "gl-matrix";
import { describe, expect, test } from "vitest";
import { box, cone, cylinder, plane, sphere, torus } from "../../../engine/geometry/primitives.ts";
import { corners, expectClose, faceNormal, groupsOf, openEdges, volume } from "./measure.ts";

describe.each([
  ["box", (detail) => box(Math.min(detail, 8)), 1, 0.5],
  ["sphere", sphere, Math.PI / 6, 0.5],
  ["cylinder", cylinder, Math.PI / 4, 0.5],
  ["cone", cone, Math.PI / 12, 0.5],
  ["torus", (detail) => torus(detail, 0.2), 2 * Math.PI ** 2 * 0.4 * 0.1 ** 2, 0.1],
])("%s", (_, make, trueVolume, halfDepth) => {
  const mesh = make(64);

  test("is centred, fills its bounds and has the true shape's volume", () => {
    const axes = [0, 1, 2].map((axis) => groupsOf(3, mesh.positions).map((point) => point[axis]));
    expectClose(
      axes.map((values) => [Math.min(...values), Math.max(...values)]),
      [-0.5, 0.5, -0.5, 0.5, -halfDepth, halfDepth],
    );
    expect(volume(mesh) / trueVolume).toBeCloseTo(1, 1.5);
  });

  test.each([3, 4, 7, 22])("is closed and outward at detail %i", (detail) => {
    expect(openEdges(make(detail))).toEqual([]);
    expect(volume(make(detail))).toBeGreaterThan(0);
  });

  test("has unit normals that agree with its faces", () => {
    const normals = corners(mesh, "normals");
    const agreement = corners(mesh).flatMap((face, i) => normals[i].map((n) => vec3.dot(n, faceNormal(face))));
    expect(Math.min(...agreement)).toBeGreaterThan(0.99);
    expect(Math.max(...agreement)).toBeLessThan(1.00001);
  });

  test("shows the whole texture, unmirrored", () => {
    expect([Math.min(...mesh.uvs), Math.max(...mesh.uvs)]).toEqual([0, 1]);
    const facing = corners(mesh, "uvs", 2).map((face) => faceNormal(face.map((uv) => [...uv, 0]))[2]);
    expect(Math.min(...facing)).toBeCloseTo(1);
  });
});

test("the plane faces up, with the texture's top left in the north-west", () => {
  const mesh = plane();
  expectClose(mesh.positions, [-0.5, 0, -0.5, 0.5, 0, -0.5, -0.5, 0, 0.5, 0.5, 0, 0.5]);
  expectClose(mesh.uvs, [0, 1, 1, 1, 0, 0, 1, 0]);
  expectClose(corners(mesh).map(faceNormal), [0, 1, 0, 0, 1, 0]);
});
