// Plans a film of a terrain from its heights alone. The plan is a loop of poses at even times.

import { vec3 } from "gl-matrix";
import { facing, RADIANS } from "../core/angles.ts";
import type { Vec2, Vec3 } from "../core/fields.ts";
import { mix } from "../core/interpolate.ts";
import { blendCurve } from "../core/track.ts";
import { framing } from "./framing.ts";
import { bestOf, raiseKeys, type FlightPlan, type FlightStyle } from "./keys.ts";
import { distanceToHold, eyeOf, type Lens, type Orbit, type SafeArea } from "./lens.ts";
import type { Ground } from "../terrain/ground.ts";
import { subjectOf, type Subject } from "./subject.ts";

/** A camera pose, relative to the subject. */
interface Shot {
  time: number;
  /** Degrees round the subject from the best side. */
  turn: number;
  /** In viewing distances. */
  distance: number;
  /** Degrees that the camera looks down. */
  pitch: number;
  /** From 0, on the subject, to 1, on the whole terrain. */
  wide: number;
}

// prettier-ignore
const SHOT_LISTS: Record<FlightStyle, { period: number; shots: Shot[] }> = {
  tour: { period: 1.75, shots: [
    { time: 0,    turn: -48, distance: 1,    pitch: 18, wide: 1 },
    { time: 0.22, turn: -44, distance: 1.15, pitch: 15, wide: 0.5 },
    { time: 0.45, turn: -30, distance: 1.15, pitch: 12, wide: 0.06 },
    { time: 0.72, turn: 4,   distance: 0.95, pitch: 9,  wide: 0 },
    { time: 1,    turn: 38,  distance: 0.85, pitch: 8,  wide: 0 },
    { time: 1.3,  turn: 42,  distance: 1.2,  pitch: 17, wide: 0.4 },
    { time: 1.55, turn: -15, distance: 1,    pitch: 20, wide: 0.95 },
  ] },
  orbit: { period: 2, shots: Array.from({ length: 5 }, (_, i) => ({ time: i / 2, turn: 90 * (i - 1), distance: 1.15, pitch: 15, wide: 0 })) },
  "low pass": { period: 1.75, shots: [
    { time: 0,    turn: -20, distance: 2,    pitch: -1, wide: 0 },
    { time: 0.35, turn: -22, distance: 1.3,  pitch: -2, wide: 0 },
    { time: 0.7,  turn: -4,  distance: 0.72, pitch: 0,  wide: 0 },
    { time: 1,    turn: 48,  distance: 0.45, pitch: 7,  wide: 0 },
    { time: 1.35, turn: 40,  distance: 1.3,  pitch: 12, wide: 0 },
  ] },
};

/** Adapts a wide opening shot to a terrain, by factors on its `turn` and its `wide`. */
interface Opening {
  turnFactor: number;
  wideFactor: number;
}

const UNCHANGED: Opening = { turnFactor: 1, wideFactor: 1 };
const OPENINGS = [1, 0.6, 0.2, 1.4, 1.8].flatMap((turnFactor) =>
  [1, 0.85, 0.7, 0.55, 0.4, 0.25].map((wideFactor) => ({ turnFactor, wideFactor })),
);

const KEYS_PER_FILM = 8;
/** Viewing distances kept between the camera and the ground. */
const CLEARANCE = 0.045;
/** Degrees from straight behind the camera to the sun, halfway round the subject. */
const SIDE_LIGHT = 74;
const SUBJECT_AREA: SafeArea = { side: 0.5, bottom: -0.5, top: 0.75 };
/** The opening is at least this many times farther off than the close views, so that there is an approach. */
const MIN_APPROACH = 1.9;

/** Far enough to frame the subject, and for the data's samples not to show. */
const viewingDistance = ({ radius, rise, size, sampleSpacing, isChosen }: Subject) =>
  Math.max(
    Math.min(0.4 * size, 1.6 * radius),
    3.9 * rise,
    (isChosen ? 0.08 : 0.17) * size,
    Math.min(0.36 * size, 130 * sampleSpacing),
  );

/** From 0 for a mountain to 1 for relief that is slight beside the extent of the land. */
const flatness = ({ rise, landSize }: Subject) => Math.max(0, 1 - rise / (0.02 * landSize));

/** The yaw to look along, and which way to circle: 1 is anticlockwise from above, with the sun on the right. */
interface Approach {
  yaw: number;
  circling: number;
}

/** A good approach has land behind the subject, and low ground inside the data in front of it and toward the sun. */
function approachScore(ground: Ground, subject: Subject, { yaw, circling }: Approach): number {
  const { summit, centroid, rise, size } = subject;
  const distance = viewingDistance(subject);
  const pointAt = (turn: number, reach: number) =>
    eyeOf({ target: summit, pitch: 0, yaw: yaw + turn, distance: reach * distance });
  const dropAt = (turn: number, reach: number) => {
    const [x, , z] = pointAt(turn, reach);
    return ground.covers(x, z) ? (summit[1] - ground.heightAt(x, z)) / (rise || 1) : undefined;
  };
  let sum = 0;
  for (let turn = -45; turn <= 45; turn += 15) {
    for (const reach of [-4, -2.5, -1.2, 0.35, 0.7]) {
      const drop = dropAt(turn, reach);
      sum += drop === undefined ? -0.7 : reach > 0 ? 1.6 * (drop - 0.5) : -0.2 * drop;
    }
    // Coming in from outside the data, the camera would face its wall, so that had better be low.
    const [x, , z] = pointAt(turn, 1.3);
    if (!ground.covers(x, z))
      sum -= (6 * (ground.heightAt(x, z) - subject.centre[1])) / (summit[1] - subject.centre[1] || 1);
    sum += 1.5 * (dropAt(circling * SIDE_LIGHT + turn / 2, 0.3) ?? 1);
  }
  const [, inward] = facing(centroid[0] - summit[0], 0, centroid[2] - summit[2]);
  sum += (8 * vec3.distance(centroid, summit) * Math.cos((yaw - inward) * RADIANS)) / size;
  // Prefer facing north, as maps do, and more so the flatter the land.
  return sum + (1 + 30 * flatness(subject)) * Math.cos(yaw * RADIANS);
}

function bestApproach(ground: Ground, subject: Subject): Approach {
  const approaches = Array.from({ length: 48 }, (_, index) => ({
    yaw: 15 * (index >> 1),
    circling: index & 1 ? -1 : 1,
  }));
  return bestOf(approaches, (approach) => approachScore(ground, subject, approach));
}

/** Slides the aim toward the subject until that is well inside the picture. */
function keepInView(subject: Vec3, orbit: Orbit, lens: Lens): Orbit {
  const aimed = (share: number) => ({ ...orbit, target: mix(orbit.target, subject, share) });
  let [outside, inside] = [0, 1];
  const holds = (share: number) => distanceToHold([subject], aimed(share), lens, SUBJECT_AREA) <= orbit.distance;
  if (holds(0)) return orbit;
  while (inside - outside > 1e-3) {
    const middle = (outside + inside) / 2;
    [outside, inside] = holds(middle) ? [outside, middle] : [middle, inside];
  }
  return aimed(inside);
}

/** `chosen` is the column and row of the user's subject. */
export function planFlight(ground: Ground, style: FlightStyle, lens: Lens, chosen?: Vec2): FlightPlan {
  const found = subjectOf(ground, chosen);
  const { rise, centre, landSize } = found;
  const near = viewingDistance(found);
  // A narrow picture needs more room beside the subject, and a tall one looks further down, or half of it is sky.
  const [room, tilt] = [lens.across > lens.up ? 1 : 1.2, lens.up > lens.across ? 4 : 0];
  // As the viewing distance nears the land's size, aim at the middle of the land instead of its summit.
  const remoteness = chosen ? 0 : Math.max(0, Math.min(1, 2.5 * (near / landSize - 0.55)));
  const summit = mix(found.summit, [centre[0], found.summit[1], centre[2]], remoteness);
  const subject = { ...found, summit };
  const { yaw, circling } = bestApproach(ground, subject);
  const { period, shots } = SHOT_LISTS[style];
  const shotAt = blendCurve(
    shots.map(({ time }) => time),
    shots.map(({ turn, distance, pitch, wide }) => [turn, distance, pitch, wide]),
    period,
    "smooth",
  );
  // Aiming below the summit puts it in the upper third of the picture.
  const close: Vec3 = [summit[0], summit[1] - (0.38 + 0.5 * remoteness) * rise, summit[2]];
  const whole = mix(centre, close, 0.3);

  function poseAt(time: number, { turnFactor, wideFactor }: Opening): [position: Vec3, target: Vec3] {
    const [scripted, distance, pitch, widest] = shotAt(time);
    const [turn, wide] = [scripted * (scripted < 0 ? turnFactor : 1), widest * wideFactor];
    const target = mix(close, whole, Math.max(0, wide) ** 1.5);
    const steeper = 11 * remoteness + 26 * flatness(subject) * (0.3 + 0.7 * wide);
    const bearing = yaw + circling * turn * (1 - Math.min(1, 1.5 * flatness(subject)) * wide);
    // Distance eases by ratio, so the approach seems to keep one speed.
    const ratio = Math.max(MIN_APPROACH, ((0.76 * landSize) / near) ** wideFactor);
    const range = distance * near * ratio ** widest;
    const wanted = { target, pitch: pitch + steeper + tilt, yaw: bearing, distance: range * room };
    const orbit = keepInView(summit, wanted, lens);
    return [eyeOf(orbit), orbit.target];
  }
  const opening = bestOf(shots[0].wide > 0 ? OPENINGS : [UNCHANGED], (each) => {
    const strayed = 0.5 * (1 - each.wideFactor) + 0.1 * Math.abs(1 - each.turnFactor);
    return framing(ground, subject, lens, ...poseAt(0, each)) - strayed;
  });

  const times = Array.from({ length: Math.round(period * KEYS_PER_FILM) }, (_, key) => key / KEYS_PER_FILM);
  const poses = times.map((time) => poseAt(time, opening));
  const [positions, targets] = [0, 1].map((part) => poses.map((pose) => pose[part]));
  const plan: FlightPlan = { times, period, positions, targets, sun: 0 };
  const height = CLEARANCE * near;
  raiseKeys(ground, plan, {
    height,
    subjectAt: () => summit,
    sightShares: [0.1, 0.2, 0.35, 0.5],
    sightMargin: () => height,
  });
  plan.sun = (((180 - yaw - circling * SIDE_LIGHT) % 360) + 360) % 360;
  return plan;
}
