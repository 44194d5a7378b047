// When the marker reaches each part of a route. It goes by ground covered, never by the track's times, so a stop takes
// no time. It starts and ends gently, and slows at the top.

import { vec3 } from "gl-matrix";
import { smoothstep } from "../../core/interpolate.ts";
import { series, smoothedPath } from "../../core/series.ts";
import { keyBefore } from "../../core/track.ts";
import { pointAlong, type PlacedRoute } from "../../terrain/placed-route.ts";

const SAMPLES = 1500;
/** Metres above its lowest point that make a route's highest point a top. */
const MIN_RISE = 30;
/** At the top the marker takes this many times longer, over about this share of the way. */
const [TOP_DELAY, TOP_SPAN] = [4, 0.022];
/** The share of the time spent speeding up, and again slowing down. */
const EASE = 0.1;

function cumulativeShares(steps: readonly number[]): number[] {
  let sum = 0;
  const sums = steps.map((step) => (sum += step));
  return sums.map((each) => each / sum);
}

/** Where a rising table reaches a value, from 0 to 1 along it. */
function inverse(table: readonly number[], value: number): number {
  const i = Math.min(table.length - 2, keyBefore(table, value));
  const between = (value - table[i]) / (table[i + 1] - table[i]);
  return Math.max(0, Math.min(1, (i + between) / (table.length - 1)));
}

/** Constant acceleration at each end, and constant speed between. */
function eased(time: number): number {
  if (time > 0.5) return 1 - eased(1 - time);
  return (time < EASE ? Math.max(0, time) ** 2 / (2 * EASE) : time - EASE / 2) / (1 - EASE);
}

export function paceOf(route: PlacedRoute) {
  const samples = series(SAMPLES + 1, (i) => pointAlong(route, i / SAMPLES));
  const points = samples.map(({ position }) => position);
  const [exact, broad] = [smoothedPath(points, 2), smoothedPath(points, 12)].map((path) =>
    path.map((point, i) => vec3.distance(point, path[Math.max(0, i - 1)])),
  );
  const steps = broad.map((step, i) => (i > 0 ? 0.6 * step + 0.4 * exact[i] + 1e-9 : 0));
  const even = cumulativeShares(steps);

  const heights = samples.map(({ height }) => height);
  const top = heights.indexOf(Math.max(...heights));
  // A route that begins at its top has no arrival there.
  const weight = heights[top] - Math.min(...heights) > MIN_RISE ? smoothstep(0.02, 0.1, even[top]) : 0;
  const delay = (i: number) => weight * (TOP_DELAY - 1) * Math.exp(-0.5 * ((even[i] - even[top]) / TOP_SPAN) ** 2);
  const times = cumulativeShares(steps.map((step, i) => step * (1 + delay(i))));
  const easedTimes = series(101, (i) => eased(i / 100));
  return {
    /** `time` is from 0 to 1. */
    progressAt: (time: number) => inverse(times, eased(time)),
    /** When the top is reached, if the route has one. */
    topTime: weight > 0.5 ? inverse(easedTimes, times[top]) : undefined,
    /** In the world, with switchbacks and jitter smoothed away. */
    length: steps.reduce((sum, step) => sum + step),
  };
}
