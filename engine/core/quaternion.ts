// Between a Transform's pitch, yaw and roll and a quaternion, with results that are the same on every machine.

import type { quat } from "gl-matrix";
import { turnBetween } from "./angles.ts";
import { atan2, cos, sin } from "./trig.ts";

export function quaternionOf(angles: ArrayLike<number>): quat {
  const [sx, sy, sz] = [sin(angles[0] / 2), sin(angles[1] / 2), sin(angles[2] / 2)];
  const [cx, cy, cz] = [cos(angles[0] / 2), cos(angles[1] / 2), cos(angles[2] / 2)];
  return [
    sx * cy * cz + cx * sy * sz,
    cx * sy * cz - sx * cy * sz,
    cx * cy * sz - sx * sy * cz,
    cx * cy * cz + sx * sy * sz,
  ];
}

/** Writes a quaternion's pitch, yaw and roll at `at`. The half-angle form stays exact through gimbal lock. */
export function writeAngles(out: Float64Array, at: number, x: number, y: number, z: number, w: number): void {
  const sum = atan2(y + z, w - x);
  const difference = atan2(y - z, w + x);
  const rising = Math.sqrt((w + x) * (w + x) + (y - z) * (y - z));
  const falling = Math.sqrt((w - x) * (w - x) + (y + z) * (y + z));
  out[at] = 2 * atan2(rising - falling, rising + falling);
  out[at + 1] = turnBetween(0, sum + difference);
  out[at + 2] = turnBetween(0, sum - difference);
}
