// What a camera takes in, and how far off it must be to hold some points in the picture.

import { vec3 } from "gl-matrix";
import { heading, RADIANS } from "../core/angles.ts";
import { toVec3, type Vec3 } from "../core/fields.ts";

/** Half the picture's width and height at a distance of 1. */
export interface Lens {
  across: number;
  up: number;
}

/** A camera by what it looks at. `pitch` is degrees below the horizontal. */
export interface Orbit {
  target: Vec3;
  pitch: number;
  yaw: number;
  distance: number;
}

/** Part of the picture, whose edges are at -1 and 1. */
export interface SafeArea {
  side: number;
  bottom: number;
  top: number;
}

/** Pictures are framed as wide, square or portrait, so a window and a recording of like shape show one flight. */
export function lensOf(fov: number, aspect: number): Lens {
  const half = Math.tan((fov * RADIANS) / 2);
  return { across: aspect > 1.4 ? (half * 16) / 9 : half, up: aspect < 0.7 ? (half * 16) / 9 : half };
}

export const eyeOf = ({ target, pitch, yaw, distance }: Orbit): Vec3 =>
  toVec3(vec3.scaleAndAdd([], target, heading(-pitch, yaw), -distance));

/** Right, up and ahead. */
const axesOf = ({ pitch, yaw }: Orbit) => [heading(0, yaw - 90), heading(90 - pitch, yaw), heading(-pitch, yaw)];

function offsetsOf(points: readonly Vec3[], orbit: Orbit): number[][] {
  const axes = axesOf(orbit);
  return points.map((point) => axes.map((axis) => vec3.dot(point, axis) - vec3.dot(orbit.target, axis)));
}

/** The least distance from the target at which every point is in the area. */
export function distanceToHold(points: readonly Vec3[], orbit: Orbit, lens: Lens, area: SafeArea): number {
  const needed = offsetsOf(points, orbit).map(
    ([x, y, depth]) =>
      Math.max(Math.abs(x) / area.side / lens.across, y / (y < 0 ? area.bottom : area.top) / lens.up) - depth,
  );
  return Math.max(...needed);
}

/** Moves the target until the points are centred in the area, and backs off until they fit in it. */
export function framed(points: readonly Vec3[], from: Orbit, lens: Lens, area: SafeArea): Orbit {
  const [right, up] = axesOf(from);
  const fitted = (orbit: Orbit) => ({
    ...orbit,
    distance: Math.max(from.distance, distanceToHold(points, orbit, lens, area)),
  });
  let orbit = fitted(from);
  for (let round = 0; round < 3; round++) {
    const { distance } = orbit;
    const offsets = offsetsOf(points, orbit);
    const [x, y] = [0, 1].map((axis) => {
      const slopes = offsets.map((offset) => offset[axis] / Math.max(distance + offset[2], 0.1 * distance));
      return (Math.min(...slopes) + Math.max(...slopes)) / 2;
    });
    const target = vec3.scaleAndAdd([], orbit.target, right, 0.8 * x * distance);
    vec3.scaleAndAdd(target, target, up, 0.8 * (y - (lens.up * (area.top + area.bottom)) / 2) * distance);
    orbit = fitted({ ...orbit, target: toVec3(target) });
  }
  return orbit;
}
