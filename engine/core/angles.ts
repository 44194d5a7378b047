// Angles in degrees, as levels write them.

import type { ReadonlyMat3 } from "gl-matrix";
import type { Vec3 } from "./fields.ts";
import { atan2, cos, sin } from "./trig.ts";

export const RADIANS = Math.PI / 180;

/** Pitch, yaw and roll of a rotation matrix, as Transform.rotation holds them. */
export function anglesOf(m: ReadonlyMat3): Vec3 {
  const level = Math.hypot(m[6], m[8]);
  const pitch = Math.atan2(-m[7], level);
  // In gimbal lock, yaw and roll are the same rotation, so yaw takes all of it.
  const [yaw, roll] = level > 1e-6 ? [Math.atan2(m[6], m[8]), Math.atan2(m[1], m[4])] : [Math.atan2(-m[2], m[0]), 0];
  return [pitch / RADIANS, yaw / RADIANS, roll / RADIANS];
}

/** The shorter turn from one angle to another. */
export const turnBetween = (from: number, to: number): number => to - from - 360 * Math.round((to - from) / 360);

/** The pitch and yaw that point an entity's -Z along a direction. */
export function facing(x: number, y: number, z: number): [pitch: number, yaw: number] {
  return [atan2(y, Math.sqrt(x * x + z * z)), x === 0 && z === 0 ? 0 : atan2(-x, -z)];
}

/** The unit direction of an entity's -Z at that pitch and yaw. */
export function heading(pitch: number, yaw: number): Vec3 {
  const level = cos(pitch);
  return [-level * sin(yaw), sin(pitch), -level * cos(yaw)];
}
