// Whether hills hide a point, as a fraction that changes smoothly with the eye.

import { vec3 } from "gl-matrix";
import type { Vec3 } from "../core/fields.ts";
import type { Ground } from "../terrain/ground.ts";

const SAMPLES = 64;
/** In radians. The line of sight aims up the label's stem, so that a summit is not hidden by its own near side. */
const LIFT = 0.022;
/** In radians. A ridge this far below the line of sight begins to hide the point. */
const PENUMBRA = 0.004;

export function visibilityOver(ground: Ground, eye: Vec3, [x, pointY, z]: Vec3): number {
  const distance = vec3.distance(eye, [x, pointY, z]);
  const y = pointY + LIFT * distance;
  let clearance = PENUMBRA;
  for (let i = 1; i < SAMPLES && clearance > 0; i++) {
    // Closer together near the point, where the line runs lowest.
    const t = (i / SAMPLES) ** 2;
    const [sampleX, sampleZ] = [x + t * (eye[0] - x), z + t * (eye[2] - z)];
    if (!ground.covers(sampleX, sampleZ)) continue;
    const above = y + t * (eye[1] - y) - ground.heightAt(sampleX, sampleZ);
    clearance = Math.min(clearance, above / ((1 - t) * distance));
  }
  return clearance > 0 ? clearance / PENUMBRA : 0;
}
