// Angles in degrees, as levels write them.

import type { Vec3 } from "./fields.ts";
import { atan2, cos, sin } from "./trig.ts";

export const RADIANS = Math.PI / 180;

/** The shorter turn from one angle to another. */
export const turnBetween = (from: number, to: number): number => to - from - 360 * Math.round((to - from) / 360);

/** The pitch and yaw that point an entity's -Z along a direction. */
export function facing(x: number, y: number, z: number): [pitch: number, yaw: number] {
  return [atan2(y, Math.sqrt(x * x + z * z)), x === 0 && z === 0 ? 0 : atan2(-x, -z)];
}

/** The unit direction of an entity's -Z at that pitch and yaw. */
export function heading(pitch: number, yaw: number): Vec3 {
  const horizontal = cos(pitch);
  return [-horizontal * sin(yaw), sin(pitch), -horizontal * cos(yaw)];
}
