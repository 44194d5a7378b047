// Plans the film of a route: a view of the whole, a chase of the marker, and the whole again. This frames the course
// for one shape of picture, as a key each second.

import { vec3 } from "gl-matrix";
import { turnBetween } from "../../core/angles.ts";
import { toVec3 } from "../../core/fields.ts";
import { mix, smoothstep } from "../../core/interpolate.ts";
import { envelope, series, smoothed, smoothedPath } from "../../core/series.ts";
import type { PlacedRoute } from "../../terrain/placed-route.ts";
import { raiseKeys, type FlightPlan, type FlightStyle } from "../keys.ts";
import { distanceToHold, eyeOf, framed, type Lens, type Orbit, type SafeArea } from "../lens.ts";
import { CLOSING, OPENING, planCourse, OVERVIEW_AREA } from "./course.ts";
import { awayFromEdges } from "./viewpoints.ts";

const MARKER_AREA: SafeArea = { side: 0.5, bottom: -0.34, top: 0.5 };
/** Aiming above the marker, by this share of half the picture's height, shows more of what lies ahead. */
const AIM_ABOVE = 0.08;
/** Degrees that a portrait picture looks further down, or half of it would be sky. */
const PORTRAIT_TILT = 6;
/** Chase distances kept between the camera and the ground. */
const CLEARANCE = 0.06;
const PROGRESS_KEYS_PER_SECOND = 6;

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
function returnPath(orbits: readonly Orbit[]): Orbit[] {
  const [first, last] = [orbits[0], orbits[orbits.length - 1]];
  const turn = turnBetween(last.yaw, first.yaw);
  const seconds = Math.ceil(5 + Math.abs(turn) / 12);
  return series(seconds - 1, (i) => blend(last, { ...first, yaw: last.yaw + turn }, smoothstep(0, seconds, i + 1)));
}

/** The same views, without the jumps that framing each one alone leaves. */
function smoothedOrbits(orbits: readonly Orbit[], sigma: number): Orbit[] {
  const [targets, distances] = [orbits.map(({ target }) => target), orbits.map(({ distance }) => distance)];
  const [path, ranges] = [smoothedPath(targets, sigma), smoothed(distances, sigma)];
  return orbits.map((orbit, key) => ({ ...orbit, target: path[key], distance: ranges[key] }));
}

export function planRouteFlight(route: PlacedRoute, style: FlightStyle, lens: Lens): FlightPlan {
  const { ground } = route;
  const course = planCourse(route, style);
  const { seconds, progressAt, markerAt, near, closeness } = course;
  const tilted = (orbit: Orbit) => ({ ...orbit, pitch: orbit.pitch + (lens.up > lens.across ? PORTRAIT_TILT : 0) });
  const aimed = (orbit: Orbit) => ({
    ...orbit,
    target: toVec3(vec3.add([], awayFromEdges(ground, orbit), [0, AIM_ABOVE * lens.up * near, 0])),
  });
  const frameRoute = (orbit: Orbit) => framed(course.points, orbit, lens, OVERVIEW_AREA);
  const overviews = smoothedOrbits(course.overviews.map(tilted).map(frameRoute), 1.2);
  const chases = smoothedOrbits(course.chases.map(tilted).map(aimed), 0.7);
  const blended = closeness.map((share, key) => blend(overviews[key], chases[key], share));

  // Where the marker outruns the smoothed aim, the camera backs off instead of swinging after it.
  const backOff = blended.map((orbit, key) => {
    const markers = [-0.5, -0.25, 0, 0.25, 0.5].map((offset) => markerAt(key + offset));
    const area = closeness[key] > 0.9 ? MARKER_AREA : OVERVIEW_AREA;
    return Math.max(1, distanceToHold(markers, orbit, lens, area) / orbit.distance);
  });
  const film = envelope(backOff, 1.2).map((factor, key) => ({
    ...blended[key],
    distance: factor * blended[key].distance,
  }));

  const orbits = [...film, ...returnPath(film)];
  const moving = series(
    (seconds - OPENING - CLOSING) * PROGRESS_KEYS_PER_SECOND + 1,
    (i) => OPENING + i / PROGRESS_KEYS_PER_SECOND,
  );
  // In the last two seconds of the loop, the line is drawn back to its start.
  const progressTimes = [0, ...moving, orbits.length - 2];
  const plan: FlightPlan = {
    times: orbits.map((_, key) => key / seconds),
    period: orbits.length / seconds,
    positions: orbits.map(eyeOf),
    targets: orbits.map(({ target }) => target),
    ...course.sun,
    progress: { times: progressTimes.map((time) => time / seconds), values: progressTimes.map(progressAt) },
  };
  const height = CLEARANCE * near;
  raiseKeys(ground, plan, {
    height,
    subjectAt: (time) => markerAt(time * seconds),
    // The marker is drawn over the last 12% of the way.
    sightShares: series(64, (i) => 0.88 * ((i + 1) / 64) ** 0.7),
    sightMargin: (share) => 0.7 * height * (1 - share),
  });
  return plan;
}
