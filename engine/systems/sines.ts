// Sines and cosines of degrees from a table, to 1e-8: several times quicker than Math's, and exact at right angles.

import { RADIANS } from "../core/angles.ts";

const STEPS = 1024;
const STEP_DEGREES = 360 / STEPS;

// A quarter turn to spare lets cosines read the same table.
const SINES = Float64Array.from({ length: 1.25 * STEPS }, (_, step) =>
  step % (STEPS / 2) === 0 ? 0 : Math.sin(step * STEP_DEGREES * RADIANS),
);

/** Writes the sine and the cosine of each of the three angles from `degrees[from]` on. */
export function sinesOf(degrees: Float64Array, from: number, out: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    const nearest = Math.floor(degrees[from + axis] * (STEPS / 360) + 0.5);
    const rest = (degrees[from + axis] - nearest * STEP_DEGREES) * RADIANS;
    const sine = SINES[nearest & (STEPS - 1)];
    const cosine = SINES[(nearest & (STEPS - 1)) + STEPS / 4];
    out[2 * axis] = sine + rest * (cosine - 0.5 * rest * sine);
    out[2 * axis + 1] = cosine - rest * (sine + 0.5 * rest * cosine);
  }
}
