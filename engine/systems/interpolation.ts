import type { World } from "../core/world.ts";
import { restoreSteppedPoses, writeInterpolatedPoses } from "../timestep/interpolation.ts";
import { runSystems } from "./run.ts";

/** World matrices update between the two, so they keep the interpolated poses and the Transforms do not. */
export const interpolationSystem = (world: World): void =>
  runSystems([writeInterpolatedPoses, restoreSteppedPoses], world);
