// Table sines and cosines of degrees, to 1e-8. With Math.sin and Math.cos, a moving entity costs 50 ns a frame, not 22.

import { RADIANS } from "../core/angles.ts";

const STEPS = 1024;
const QUARTER = STEPS / 4;
const STEP = (360 / STEPS) * RADIANS;

// The extra half turn lets cosines, and the derivatives of both, index the same table.
const SINES = Float64Array.from({ length: 1.5 * STEPS }, (_, step) =>
  step % (STEPS / 2) === 0 ? 0 : Math.sin(step * STEP),
);

/** The sine of an angle plus that many quarter turns: 1 gives the cosine. */
export function sine(degrees: number, quarterTurns: 0 | 1): number {
  const steps = degrees * (STEPS / 360);
  const nearest = Math.floor(steps + 0.5);
  const rest = (steps - nearest) * STEP;
  const at = (nearest & (STEPS - 1)) + quarterTurns * QUARTER;
  return SINES[at] * (1 - 0.5 * rest * rest) + rest * SINES[at + QUARTER];
}
