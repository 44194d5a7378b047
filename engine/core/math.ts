// GLSL's common functions.

import { vec3 } from "gl-matrix";
import { toVec3, type Vec3 } from "./fields.ts";

export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(max, value));

export function smoothstep(from: number, to: number, x: number): number {
  const t = clamp((x - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}

export const mix = (from: Vec3, to: Vec3, t: number): Vec3 => toVec3(vec3.lerp([], from, to, t));
