// From a rotation matrix back to Euler angles.

import type { ReadonlyMat3 } from "gl-matrix";
import { RADIANS } from "../core/angles.ts";
import type { Vec3 } from "../core/fields.ts";

/** Pitch, yaw and roll of a rotation matrix, as Transform.rotation holds them. */
export function anglesOf(m: ReadonlyMat3): Vec3 {
  const level = Math.hypot(m[6], m[8]);
  const pitch = Math.atan2(-m[7], level);
  // In gimbal lock, yaw and roll are the same rotation, so yaw takes all of it.
  const [yaw, roll] = level > 1e-6 ? [Math.atan2(m[6], m[8]), Math.atan2(m[1], m[4])] : [Math.atan2(-m[2], m[0]), 0];
  return [pitch / RADIANS, yaw / RADIANS, roll / RADIANS];
}
