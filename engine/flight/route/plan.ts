// Plans the film of a route: a view of the whole, a chase of the marker, and the whole again. There is a key each second.

import { vec3 } from "gl-matrix";
import { heading, turnBetween } from "../../core/angles.ts";
import { toVec3, type Vec3 } from "../../core/fields.ts";
import { pointAlong, type PlacedRoute } from "../../terrain/placed-route.ts";
import { bestOf, mix, raiseKeys, type FlightPlan, type FlightStyle } from "../keys.ts";
import { routeSeconds } from "../length.ts";
import { distanceToHold, eyeOf, framed, type Lens, type Orbit, type SafeArea } from "../lens.ts";
import { binOf, chooseYaws, YAWS } from "./bearings.ts";
import { paceOf } from "./pace.ts";
import { envelope, mean, series, smoothed, smoothedPath, smoothstep } from "./series.ts";
import { backdropCost, chooseSun, facingSlope, horizonAngle, inland, shareHidden, shareOutside } from "./viewpoints.ts";

/** A factor on the chase's distance, its pitch, how far it comes in from the whole view, and its drift in degrees a second. */
const STYLES = {
  tour: { range: 1, pitch: 17, approach: 1, drift: 2.5 },
  orbit: { range: 1, pitch: 17, approach: 0, drift: 10 },
  "low pass": { range: 0.65, pitch: 10, approach: 1, drift: 2.5 },
};

/** Seconds before the marker sets off, and after it arrives. */
const [OPENING, CLOSING] = [3.5, 5];
/** The bottom of the picture is left to the title and the profile. */
const WHOLE_AREA: SafeArea = { side: 0.78, bottom: -0.44, top: 0.66 };
const MARKER_AREA: SafeArea = { side: 0.5, bottom: -0.34, top: 0.5 };
/** The ground passes at most this many chase distances a second. */
const MAX_SPEED = 0.17;
/** The chase keeps this many of the file's samples away, so that they do not show. */
const MIN_SAMPLES = 20;
/** Degrees: the margin over ground that would hide the marker, the steepest view, and the extra drift at the top. */
const [SIGHT_MARGIN, MAX_PITCH, TOP_DRIFT] = [5, 65, 9];
/** As a share of half the picture's height. */
const AIM_ABOVE = 0.08;
/** For hiding all of the route in the opening view, which is better with sky in it, and in the closing one. */
const HIDDEN_COSTS = [4, 10];
const PROGRESS_KEYS_PER_SECOND = 6;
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

/** Distance blends by ratio, so that an approach seems to keep one speed. The target keeps in step with it. */
function blend(from: Orbit, to: Orbit, share: number): Orbit {
  const [pitch, yaw] = (["pitch", "yaw"] as const).map((key) => from[key] + share * (to[key] - from[key]));
  const distance = from.distance * (to.distance / from.distance) ** share;
  const moved =
    Math.abs(to.distance / from.distance - 1) > 1e-3
      ? (distance - from.distance) / (to.distance - from.distance)
      : share;
  return { target: mix(from.target, to.target, moved), pitch, yaw, distance };
}

/** The keys that lead from the film's last view back to its first. */
function wayBack(orbits: readonly Orbit[]): Orbit[] {
  const [first, last] = [orbits[0], orbits[orbits.length - 1]];
  const turn = turnBetween(last.yaw, first.yaw);
  const seconds = Math.ceil(5 + Math.abs(turn) / 12);
  return series(seconds - 1, (i) => blend(last, { ...first, yaw: last.yaw + turn }, smoothstep(0, seconds, i + 1)));
}

export function planRouteFlight(route: PlacedRoute, style: FlightStyle, lens: Lens): FlightPlan {
  const { ground } = route;
  const { range, pitch: stylePitch, approach, drift } = STYLES[style];
  const seconds = routeSeconds(route);
  const travel = seconds - OPENING - CLOSING;
  const pace = paceOf(route);
  const progressAt = (time: number) => pace.progressAt((time - OPENING) / travel);
  const markerAt = (time: number) => pointAlong(route, progressAt(time)).position;
  const markersNear = (key: number) => [-0.5, -0.25, 0, 0.25, 0.5].map((offset) => markerAt(key + offset));
  const points = series(ROUTE_SAMPLES + 1, (i) => markerAt(OPENING + (travel * i) / ROUTE_SAMPLES));
  const few = points.filter((_, i) => i % 4 === 0);
  const { centre, span } = boundsOf(points);
  const near = range * chaseDistance(route, span, pace.length / travel);
  // A taller picture looks further down, to keep the horizon near its top.
  const lowPitch = stylePitch + (lens.up > lens.across ? 6 : 0);

  // A slope that faces the camera is seen well from lower down, with sky above it. Near an edge, less sky is better.
  const pitchFor = (orbit: Orbit) =>
    lowPitch * (1 - Math.max(0, Math.min(0.6, 2 * facingSlope(ground, orbit)))) +
    (lowPitch + 5) * shareOutside(ground, orbit);

  /** From as low as leaves little of the route hidden. */
  const wholeView = (yaw: number, hiddenCost: number) => {
    const start = { target: centre, pitch: lowPitch, yaw, distance: 1.4 * near };
    const views = [0, 5, 11, 18, 26].map((raise) => {
      const orbit = framed(few, { ...start, pitch: pitchFor(start) + raise }, lens, WHOLE_AREA);
      const cost = hiddenCost * shareHidden(ground, few, eyeOf(orbit)) + raise / 12 + 2 * Math.log(orbit.distance);
      return { orbit, cost: cost + backdropCost(ground, orbit) };
    });
    return bestOf(views, ({ cost }) => -cost);
  };
  const wholeViews = HIDDEN_COSTS.map((hiddenCost) => YAWS.map((yaw) => wholeView(yaw, hiddenCost)));
  const wholeViewsAt = (key: number) => wholeViews[Number(key > seconds / 2)];

  const keys = series(seconds + 1, (key) => key);
  const closeness = keys.map(
    (key) => approach * smoothstep(0.5, OPENING + 3, key) * smoothstep(seconds - 0.5, seconds - CLOSING - 0.5, key),
  );
  const aims = smoothedPath(
    series(4 * seconds + 1, (i) => markerAt(i / 4)),
    3.5,
  ).filter((_, i) => i % 4 === 0);
  const course = smoothedPath(aims, 3);
  const clearPitch = (key: number, yaw: number) =>
    SIGHT_MARGIN + Math.max(...[-0.4, 0, 0.4].map((offset) => horizonAngle(ground, markerAt(key + offset), yaw, near)));
  const costs = keys.map((key) => {
    const [from, to] = [course[Math.max(0, key - 1)], course[Math.min(seconds, key + 1)]];
    const onward = vec3.scale([], vec3.subtract([], to, from), travel / (2 * pace.length));
    return YAWS.map((yaw, bin) => {
      const hidden = (Math.max(0, clearPitch(key, yaw) - lowPitch) / 11) ** 2;
      const backdrop = backdropCost(ground, { target: aims[key], pitch: lowPitch, yaw, distance: near });
      const chase = hidden + backdrop - 0.7 * vec3.dot(heading(0, yaw), onward);
      return closeness[key] * chase + (1 - closeness[key]) * wholeViewsAt(key)[bin].cost;
    });
  });
  const top = pace.topTime === undefined ? Infinity : OPENING + travel * pace.topTime;
  const atTop = keys.map((key) => Math.exp(-0.5 * ((key - top) / 2) ** 2));
  const yaws = chooseYaws(
    costs,
    atTop.map((weight) => drift + approach * TOP_DRIFT * weight),
  );

  const chases = keys.map((key) => ({
    target: aims[key],
    pitch: lowPitch,
    yaw: yaws[key],
    distance: near * (1 - 0.15 * atTop[key]),
  }));
  const needed = chases.map((orbit, key) => Math.max(pitchFor(orbit) - 3 * atTop[key], clearPitch(key, orbit.yaw)));
  const pitches = envelope(
    needed.map((pitch) => Math.min(MAX_PITCH, pitch)),
    1.5,
  );
  // Aiming a little above the marker shows more of what lies ahead.
  const lifted = chases.map((orbit) => toVec3(vec3.add([], inland(ground, orbit), [0, AIM_ABOVE * lens.up * near, 0])));
  const chaseTargets = smoothedPath(lifted, 0.7);
  const wholePitches = smoothed(
    yaws.map((yaw, key) => wholeViewsAt(key)[binOf(yaw)].orbit.pitch),
    2,
  );
  const wholes = keys.map((key) =>
    framed(
      points,
      { target: centre, pitch: wholePitches[key], yaw: yaws[key], distance: 1.4 * near },
      lens,
      WHOLE_AREA,
    ),
  );
  const wholeTargets = smoothedPath(
    wholes.map(({ target }) => target),
    1.5,
  );
  const wholeDistances = smoothed(
    wholes.map(({ distance }) => distance),
    1,
  );
  const blended = keys.map((key) => {
    const whole = {
      target: wholeTargets[key],
      pitch: wholePitches[key],
      yaw: yaws[key],
      distance: wholeDistances[key],
    };
    const chase = { ...chases[key], target: chaseTargets[key], pitch: pitches[key] };
    return blend(whole, chase, closeness[key]);
  });
  // Where the marker outruns the smoothed aim, the camera backs off instead of swinging after it.
  const backOff = blended.map((orbit, key) => {
    const area = closeness[key] > 0.9 ? MARKER_AREA : WHOLE_AREA;
    return Math.max(1, distanceToHold(markersNear(key), orbit, lens, area) / orbit.distance);
  });
  const film = envelope(backOff, 1.2).map((factor, key) => ({
    ...blended[key],
    distance: factor * blended[key].distance,
  }));

  const orbits = [...film, ...wayBack(film)];
  const moving = series(travel * PROGRESS_KEYS_PER_SECOND + 1, (i) => OPENING + i / PROGRESS_KEYS_PER_SECOND);
  // In the last two seconds of the loop, the line is drawn back to its start.
  const progressTimes = [0, ...moving, orbits.length - 2];
  const plan: FlightPlan = {
    times: orbits.map((_, key) => key / seconds),
    period: orbits.length / seconds,
    positions: orbits.map(eyeOf),
    targets: orbits.map(({ target }) => target),
    ...chooseSun(ground, few, film),
    progress: { times: progressTimes.map((time) => time / seconds), values: progressTimes.map(progressAt) },
  };
  const height = 0.06 * mean([near, Math.min(...film.map(({ distance }) => distance))]);
  raiseKeys(ground, plan, {
    height,
    subjectAt: (time) => markerAt(time * seconds),
    sightShares: series(16, (i) => 0.88 * Math.sqrt((i + 1) / 16)),
    sightMargin: (share) => 0.3 * height * (1 - share),
  });
  return plan;
}
