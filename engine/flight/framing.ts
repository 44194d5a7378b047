// Judges a view of a terrain without drawing it: land should fill it, around the summit, with no cut edge in sight.

import { vec3 } from "gl-matrix";
import { facing, heading } from "../core/angles.ts";
import type { Vec3 } from "../core/fields.ts";
import type { Ground } from "../terrain/ground.ts";
import type { Lens } from "./lens.ts";
import type { Subject } from "./subject.ts";

/** Sight lines across the picture, and up its lower part. The top is left to the horizon. */
const [ACROSS, UP] = [
  [-0.9, -0.6, -0.3, 0, 0.3, 0.6, 0.9],
  [-0.9, -0.6, -0.3, 0],
];
/** More land than this share of those lines is no better. */
const ENOUGH_LAND = 0.8;
/** Mist hides about this share of the terrain at each edge. */
const MIST_MARGIN = 0.05;

/** About 1 for a good view, and less for a worse one. */
export function framing(
  ground: Ground,
  { summit, centroid, centre, border, size }: Subject,
  lens: Lens,
  eye: Vec3,
  target: Vec3,
): number {
  const [pitch, yaw] = facing(target[0] - eye[0], target[1] - eye[1], target[2] - eye[2]);
  const [ahead, right, up] = [heading(pitch, yaw), heading(0, yaw - 90), heading(pitch + 90, yaw)];
  /** From -1 to 1 each way inside the picture. */
  function inPicture(point: Vec3): number[] {
    const offset = vec3.subtract([], point, eye);
    const depth = Math.max(1e-9, vec3.dot(offset, ahead));
    return [vec3.dot(offset, right) / depth / lens.across, vec3.dot(offset, up) / depth / lens.up];
  }
  function meetsLand(across: number, above: number): boolean {
    const line = vec3.scaleAndAdd([], vec3.scaleAndAdd([], ahead, right, across * lens.across), up, above * lens.up);
    const reach = (centroid[1] - eye[1]) / line[1];
    const [x, , z] = vec3.scaleAndAdd([], eye, line, reach);
    const inside = [-1, 1].every((way) => ground.covers(x + way * MIST_MARGIN * size, z + way * MIST_MARGIN * size));
    return reach > 0 && inside && ground.heightAt(x, z) > centre[1];
  }
  const land = UP.flatMap((above) => ACROSS.filter((across) => meetsLand(across, above))).length;

  // The area that the walls which face the camera take up, where the whole picture's is 4.
  let walls = 0;
  border.forEach((point, i) => {
    const [[x, top], [nextX]] = [point, border[(i + 1) % border.length]].map(inPicture);
    const [, foot] = inPicture([point[0], centre[1], point[2]]);
    if (Math.max(Math.abs(x), Math.abs(nextX), Math.abs(top)) < 1) walls += Math.max(0, x - nextX) * (top - foot);
  });
  const offCentre = Math.max(0, Math.abs(inPicture(summit)[0]) - 0.4);
  return Math.min(1, land / (ENOUGH_LAND * ACROSS.length * UP.length)) - 8 * walls - offCentre;
}
