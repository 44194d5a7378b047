// Keeps a path above the ground between its keys, while still passing through each key.

import { vec3 } from "gl-matrix";
import type { Vec3 } from "../core/fields.ts";
import { smoothstep } from "../core/interpolate.ts";
import { keyBefore } from "../core/track.ts";
import type { HeightSurface } from "../terrain/height-surface.ts";

const SAMPLES = 96;
/** As a share of the terrain's diagonal. A span whose keys are lower keeps their height instead. */
const CLEARANCE = 0.006;

/** The point of `path` at `time`, raised over any ground that lies between the keys around it. */
export function aboveGround(
  ground: HeightSurface,
  times: readonly number[],
  path: (time: number) => Vec3,
  time: number,
): Vec3 {
  const key = keyBefore(times, time);
  const [from, to] = [times[key], times[key + 1]];
  const point = path(time);
  const heightOf = ([x, y, z]: Vec3) => (ground.covers(x, z) ? y - ground.heightAt(x, z) : Infinity);
  if (!(time > from && time < to && ground.isUpright)) return point;
  const keyHeight = Math.min(heightOf(path(from)), heightOf(path(to)));
  // A key below the ground asks for the view from there.
  if (keyHeight < 0) return point;

  const { columns, rows } = ground.lattice;
  const corner = (column: number, row: number) => vec3.transformMat4([], [column, 0, row], ground.toWorld);
  const clearance = Math.min(keyHeight, CLEARANCE * vec3.distance(corner(0, 0), corner(columns, rows)));
  // Each sample that is too low adds a bump that fades to nothing at both keys. The path follows the highest.
  const share = (time - from) / (to - from);
  let lift = Math.max(0, clearance - heightOf(point));
  for (let i = 1; i < SAMPLES; i++) {
    const at = i / SAMPLES;
    const bump = smoothstep(share < at ? 0 : 1, at, share);
    lift = Math.max(lift, bump * (clearance - heightOf(path(from + at * (to - from)))));
  }
  return [point[0], point[1] + lift, point[2]];
}
