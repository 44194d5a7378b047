// A ray tracer for a mirror inside a cube. It shares no code with the engine.

import { encode } from "fast-png";
import { vec3 } from "gl-matrix";
import { gridOf } from "./survey.ts";

/** Each face's centre, and the directions of its picture's right and top, as seen from inside. */
export const FACES = {
  right: [
    [1, 0, 0],
    [0, 0, 1],
    [0, 1, 0],
  ],
  left: [
    [-1, 0, 0],
    [0, 0, -1],
    [0, 1, 0],
  ],
  up: [
    [0, 1, 0],
    [1, 0, 0],
    [0, 0, 1],
  ],
  down: [
    [0, -1, 0],
    [1, 0, 0],
    [0, 0, -1],
  ],
  front: [
    [0, 0, -1],
    [1, 0, 0],
    [0, 1, 0],
  ],
  back: [
    [0, 0, 1],
    [-1, 0, 0],
    [0, 1, 0],
  ],
};

export const step = (from, direction, distance) => vec3.scaleAndAdd([], from, direction, distance);

/** Six pictures in which a colour is its own place on the cube, so that a pixel says where its ray ended. */
export function placeCube(upsideDown = false) {
  const side = 64;
  const along = (texel) => (2 * texel + 1) / side - 1;
  const files = Object.entries(FACES).map(([name, [centre, right, up]]) => {
    const points = gridOf(side, side, (x, y) =>
      step(step(centre, right, along(x)), up, upsideDown ? along(y) : -along(y)),
    );
    const data = Uint8Array.from(points.flat(2), (part) => Math.round(127.5 * (part + 1)));
    return [`${upsideDown ? "flipped-" : ""}${name}.png`, encode({ width: side, height: side, data, channels: 3 })];
  });
  return Object.fromEntries(files);
}

/** The colour of `placeCube` where a ray from inside meets it, from 0 to 255. */
export function cubeColor(origin, ray, halfSize) {
  const distances = Object.values(FACES).map(([out]) => (halfSize - vec3.dot(origin, out)) / vec3.dot(ray, out));
  const hit = step(origin, ray, Math.min(...distances.filter((distance) => distance > 0)));
  return hit.map((part) => 127.5 * (part / halfSize + 1));
}

export const sphere = (radius) => (origin, ray) => {
  const middle = -vec3.dot(origin, ray);
  const inside = radius ** 2 - vec3.squaredLength(step(origin, ray, middle));
  if (inside < 0) return undefined;
  const point = step(origin, ray, middle - Math.sqrt(inside));
  return { point, normal: vec3.normalize([], point) };
};

/** A cube about the origin, with these unit axes. */
export const box = (axes, halfSize) => (origin, ray) =>
  axes
    .flatMap((axis) => [axis, vec3.negate([], axis)])
    .filter((normal) => vec3.dot(normal, ray) < 0)
    .map((normal) => ({
      normal,
      point: step(origin, ray, (halfSize - vec3.dot(origin, normal)) / vec3.dot(ray, normal)),
    }))
    .find(({ point }) => axes.every((axis) => Math.abs(vec3.dot(point, axis)) < halfSize + 1e-9));

/** The colour at a pixel of a square picture that looks at the origin, and whether it shows the mirror. */
export function trace(shape, { eye, fov, side, halfSize }, x, y) {
  const forward = vec3.normalize([], vec3.negate([], eye));
  const right = vec3.normalize([], vec3.cross([], forward, [0, 1, 0]));
  const slope = (pixel) => ((2 * pixel + 1) / side - 1) * Math.tan((fov * Math.PI) / 360);
  const ray = vec3.normalize([], step(step(forward, right, slope(x)), vec3.cross([], right, forward), -slope(y)));
  const hit = shape(eye, ray);
  if (!hit) return { color: cubeColor(eye, ray, halfSize), mirror: false };
  return { color: cubeColor(hit.point, step(ray, hit.normal, -2 * vec3.dot(ray, hit.normal)), halfSize), mirror: true };
}
