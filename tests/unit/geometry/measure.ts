// Plain, slow measurements of meshes, which share no code with the engine.
import { vec3 } from "gl-matrix";
import { expect } from "vitest";

export const groupsOf = (size, values) =>
  Array.from({ length: values.length / size }, (_, i) => Array.from(values.slice(size * i, size * (i + 1))));

export const meshOf = (points, faces) => ({
  kind: "mesh",
  positions: Float32Array.from(points.flat()),
  indices: Uint32Array.from(faces.flat()),
});

/** Each triangle as its three corners' values of an attribute. */
export function corners(mesh, attribute = "positions", size = 3) {
  const values = groupsOf(size, mesh[attribute]);
  return groupsOf(3, mesh.indices).map((face) => face.map((vertex) => values[vertex]));
}

export const faceNormal = ([a, b, c]) => vec3.normalize([], vec3.cross([], vec3.sub([], b, a), vec3.sub([], c, a)));

/** Positive when a closed mesh is wound outward. */
export const volume = (mesh) =>
  corners(mesh).reduce((sum, [a, b, c]) => sum + vec3.dot(a, vec3.cross([], b, c)) / 6, 0);

/** The edges, by position, that no other triangle runs back along. */
export function openEdges(mesh) {
  const edges = corners(mesh).flatMap((face) => face.map((from, i) => [from, face[(i + 1) % 3]]));
  const present = new Set(edges.map(String));
  return edges.filter(([from, to]) => !present.has(String([to, from])));
}

export function expectClose(actual, expected, tolerance = 1e-5) {
  const [got, wanted] = [actual, expected].map((values) => Array.from(values).flat(2));
  expect(got).toHaveLength(wanted.length);
  expect(got.reduce((worst, value, i) => Math.max(worst, Math.abs(value - wanted[i])), 0)).toBeLessThan(tolerance);
}
