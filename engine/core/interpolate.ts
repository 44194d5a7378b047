// Interpolation, as in GLSL.

import { vec3 } from "gl-matrix";
import { toVec3, type Vec3 } from "./fields.ts";

export function smoothstep(from: number, to: number, x: number): number {
  const t = Math.max(0, Math.min(1, (x - from) / (to - from)));
  return t * t * (3 - 2 * t);
}

export const mix = (from: Vec3, to: Vec3, t: number): Vec3 => toVec3(vec3.lerp([], from, to, t));
