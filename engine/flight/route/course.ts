// The course of a route's film: where the marker is, and which way the camera faces, each second. It is the same for
// every shape of picture, so a preview in any window shows the film that is recorded.

import { vec3 } from "gl-matrix";
import { heading } from "../../core/angles.ts";
import { toVec3, type Vec3 } from "../../core/fields.ts";
import { mix, smoothstep } from "../../core/interpolate.ts";
import { envelope, series, smoothedPath } from "../../core/series.ts";
import { pointAlong, type PlacedRoute } from "../../terrain/placed-route.ts";
import { bestOf, type FlightStyle } from "../keys.ts";
import { routeSeconds } from "../length.ts";
import { eyeOf, framed, lensOf, type Orbit, type SafeArea } from "../lens.ts";
import { binOf, chooseYaws, YAWS } from "./bearings.ts";
import { paceOf } from "./pace.ts";
import { backdropCost, chooseSun, facingSlope, horizonAngle, shareHidden, shareOutside } from "./viewpoints.ts";

/** A factor on the chase's distance, its usual pitch, how far it comes in from the whole view, and its drift in degrees a second. */
const STYLES = {
  tour: { range: 1, pitch: 17, approach: 1, drift: 2.5 },
  orbit: { range: 1, pitch: 17, approach: 0, drift: 10 },
  "low pass": { range: 0.65, pitch: 10, approach: 1, drift: 2.5 },
};

/** Seconds before the marker sets off, and after it arrives. */
export const [OPENING, CLOSING] = [3.5, 6];
/** The top of the picture is left to the title, and the bottom to the profile. */
export const OVERVIEW_AREA: SafeArea = { side: 0.78, bottom: -0.44, top: 0.5 };
const SQUARE = lensOf(40, 1);
/** The ground passes at most this many chase distances a second. */
const MAX_SPEED = 0.17;
/** The chase keeps this many of the file's samples away, so that they do not show. */
const MIN_SAMPLES = 20;
/** Degrees: the margin over ground that would hide the marker, the steepest view, and the extra drift at the top. */
const [SIGHT_MARGIN, MAX_PITCH, TOP_DRIFT] = [5, 65, 9];
/** The cost of a view that hides the whole route: at the opening, where a low view with sky is worth more, and at the end. */
const HIDDEN_COSTS = [4, 10];
const ROUTE_SAMPLES = 120;

function boundsOf(points: readonly Vec3[]): { centre: Vec3; span: number } {
  const [min, max] = [Math.min, Math.max].map((pick) =>
    toVec3([0, 1, 2].map((axis) => pick(...points.map((point) => point[axis])))),
  );
  return { centre: mix(min, max, 0.5), span: vec3.distance(min, max) };
}

/** Far enough for the ground to pass calmly and to look sharp, but no farther than takes in the whole route. */
function chaseDistance({ ground: { toWorld, lattice } }: PlacedRoute, span: number, speed: number): number {
  const cell = Math.hypot(toWorld[0], toWorld[2]);
  const sharp =
    cell * Math.min(MIN_SAMPLES * (lattice.subdivision ?? 1), 0.6 * Math.max(lattice.columns, lattice.rows));
  return Math.max(sharp, Math.min(1.3 * span, Math.max(0.42 * span, speed / MAX_SPEED)));
}

export function planCourse(route: PlacedRoute, style: FlightStyle) {
  const { ground } = route;
  const { range, pitch: usualPitch, approach, drift } = STYLES[style];
  const seconds = routeSeconds(route);
  const travel = seconds - OPENING - CLOSING;
  const pace = paceOf(route);
  const progressAt = (time: number) => pace.progressAt((time - OPENING) / travel);
  const markerAt = (time: number) => pointAlong(route, progressAt(time)).position;
  const points = series(ROUTE_SAMPLES + 1, (i) => markerAt(OPENING + (travel * i) / ROUTE_SAMPLES));
  const fewPoints = points.filter((_, i) => i % 4 === 0);
  const { centre, span } = boundsOf(points);
  const near = range * chaseDistance(route, span, pace.length / travel);

  // A slope that faces the camera is seen well from lower down, with sky above it. Near an edge, less sky is better.
  const pitchFor = (orbit: Orbit) =>
    usualPitch * (1 - Math.max(0, Math.min(0.6, 2 * facingSlope(ground, orbit)))) + 22 * shareOutside(ground, orbit);
  const pitchToSeeMarker = (key: number, yaw: number) => {
    const horizons = [-0.4, 0, 0.4].map((offset) => horizonAngle(ground, markerAt(key + offset), yaw, near));
    return Math.min(MAX_PITCH, SIGHT_MARGIN + Math.max(...horizons));
  };

  // The whole route is seen from as low as leaves little of it hidden.
  const overview = (yaw: number, pitch = 0): Orbit => ({ target: centre, pitch, yaw, distance: 1.4 * near });
  const candidates = YAWS.map((yaw) =>
    [0, 5, 11, 18, 26].map((raise) => {
      const orbit = framed(fewPoints, overview(yaw, pitchFor(overview(yaw)) + raise), SQUARE, OVERVIEW_AREA);
      const cost = raise / 12 + 2 * Math.log(orbit.distance) + backdropCost(ground, orbit);
      return { pitch: orbit.pitch, cost, hidden: shareHidden(ground, fewPoints, eyeOf(orbit)) };
    }),
  );
  function bestOverview(key: number, yaw: number) {
    const weight = HIDDEN_COSTS[Number(key > seconds / 2)];
    const views = candidates[binOf(yaw)].map(({ pitch, cost, hidden }) => ({ pitch, cost: cost + weight * hidden }));
    return bestOf(views, ({ cost }) => -cost);
  }

  // The chase aims at where the marker is about now, and would like to look the way that the route is going.
  const markers = series(4 * seconds + 1, (i) => markerAt(i / 4));
  const aims = smoothedPath(markers, 3.5).filter((_, i) => i % 4 === 0);
  const trend = smoothedPath(aims, 3);
  const chaseView = (key: number, yaw: number): Orbit => ({ target: aims[key], pitch: 0, yaw, distance: near });
  function chaseCost(key: number, yaw: number): number {
    const onward = vec3.subtract([], trend[Math.min(seconds, key + 1)], trend[Math.max(0, key - 1)]);
    const following = (vec3.dot(heading(0, yaw), onward) * travel) / (2 * pace.length);
    const steep = (Math.max(0, pitchToSeeMarker(key, yaw) - usualPitch) / 11) ** 2;
    return steep + backdropCost(ground, chaseView(key, yaw)) - 0.7 * following;
  }

  const keys = series(seconds + 1, (key) => key);
  /** From 0 for the whole view to 1 for the chase. */
  const closeness = keys.map(
    (key) => approach * smoothstep(1, OPENING + 3, key) * smoothstep(seconds - 1.5, seconds - CLOSING - 0.5, key),
  );
  const top = pace.topTime === undefined ? Infinity : OPENING + travel * pace.topTime;
  const atTop = keys.map((key) => Math.exp(-0.5 * ((key - top) / 2) ** 2));
  const costs = closeness.map((share, key) =>
    YAWS.map((yaw) => share * chaseCost(key, yaw) + (1 - share) * bestOverview(key, yaw).cost),
  );
  const drifts = atTop.map((weight) => drift + approach * TOP_DRIFT * weight);
  const yaws = chooseYaws(costs, drifts);

  function seeingMarker(wanted: (yaw: number, key: number) => number): number[] {
    const pitches = yaws.map((yaw, key) => Math.max(wanted(yaw, key), pitchToSeeMarker(key, yaw)));
    return envelope(pitches, 1.5);
  }
  const overviews = seeingMarker((yaw, key) => bestOverview(key, yaw).pitch).map((pitch, key) =>
    overview(yaws[key], pitch),
  );
  const chases = seeingMarker((yaw, key) => pitchFor(chaseView(key, yaw)) - 3 * atTop[key]).map((pitch, key) => ({
    ...chaseView(key, yaws[key]),
    pitch,
    distance: near * (1 - 0.15 * atTop[key]),
  }));
  const sun = chooseSun(ground, fewPoints, chases);
  return { seconds, progressAt, markerAt, points, near, closeness, overviews, chases, sun };
}
