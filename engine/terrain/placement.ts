// From the world back to a terrain's (column, height, row).

import { mat4 } from "gl-matrix";

/** A terrain scaled flat has no inverse, so `toWorld` is first given a sliver of height. */
export function invertModelMatrix(toWorld: mat4): mat4 {
  if (mat4.determinant(toWorld) === 0) for (const diagonal of [0, 5, 10]) toWorld[diagonal] += 1e-12;
  return mat4.invert([], toWorld) ?? mat4.create();
}
