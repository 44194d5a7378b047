// Writes the cube, the sphere and the torus knot as OFF meshes.
import { vec3 } from "gl-matrix";
import { type Point, surfaceQuads, writeOff } from "./lib/off.ts";

const TURN = 2 * Math.PI;

const cube = [1, -1].flatMap((side) =>
  [0, 1, 2].flatMap((axis) =>
    surfaceQuads(1, 1, (u, v) => {
      const point = [side, side * (2 * u - 1), 2 * v - 1];
      return [...point.slice(axis), ...point.slice(0, axis)];
    }),
  ),
);

// Coarse enough that Gouraud and Phong shading differ plainly.
const sphere = surfaceQuads(40, 20, (u, v) => {
  const radius = Math.sin(Math.PI * v);
  return [radius * Math.sin(TURN * u), -Math.cos(Math.PI * v), radius * Math.cos(TURN * u)];
});

/** The centre line of a trefoil knot in the XY plane. */
function trefoil(t: number): Point {
  const [sin, cos] = [Math.sin, Math.cos].map((wave) => (turns: number) => wave(turns * TURN * t));
  return [2 * sin(2) + sin(1), 2 * cos(2) - cos(1), 1.05 * sin(3)];
}

const knot = surfaceQuads(20, 192, (u, v) => {
  const unit = (vector: vec3) => vec3.normalize(vector, vector);
  const tangent = unit(vec3.subtract([], trefoil(v + 1e-4), trefoil(v - 1e-4)));
  const side = unit(vec3.cross([], tangent, [0, 0, 1]));
  const other = vec3.cross([], tangent, side);
  return trefoil(v).map((centre, i) => centre + 0.58 * (side[i] * Math.cos(TURN * u) + other[i] * Math.sin(TURN * u)));
});

writeOff("meshes/cube.off", cube);
writeOff("meshes/sphere.off", sphere);
writeOff("meshes/knot.off", knot);
