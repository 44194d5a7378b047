// A planned flight as keyframes, and the last step of every plan: keeping the curve through them off the ground.

import { toVec3, type Vec3 } from "../core/fields.ts";
import { mix } from "../core/interpolate.ts";
import { blendCurve } from "../core/track.ts";
import type { Ground } from "../terrain/ground.ts";

export type FlightStyle = "tour" | "orbit" | "low pass";

export interface FlightPlan {
  /** Evenly spaced, in film lengths: the film runs from 0 to 1, and the loop closes at `period`. */
  times: number[];
  period: number;
  positions: Vec3[];
  targets: Vec3[];
  /** The sun's compass bearing. */
  sun: number;
  /** A lower sun would leave the subject in shadow. */
  minSunElevation?: number;
  /** Keys for `Route.progress`. */
  progress?: { times: number[]; values: number[] };
}

interface Clearance {
  /** Kept between the camera and the ground. */
  height: number;
  /** What must be seen at a time. */
  subjectAt(this: void, time: number): Vec3;
  /** Where to test the line of sight to it, as shares of the way from the camera, and by how much it must clear. */
  sightShares: readonly number[];
  sightMargin(this: void, share: number): number;
}

const CHECKS_PER_KEY = 24;
/** A raise fades out over about this many keys each way. */
const SPREAD = 2.2;
// prettier-ignore
const AROUND = [[0, 0], [1, 0], [0, 1], [-1, 0], [0, -1]];

export function bestOf<Choice>(choices: readonly Choice[], scoreOf: (choice: Choice) => number): Choice {
  const scores = choices.map(scoreOf);
  return choices[Math.max(0, scores.indexOf(Math.max(...scores)))];
}

/** Raises the keys, each with its neighbours, until the curve through them clears the ground and sees the subject. */
export function raiseKeys(ground: Ground, { times, period, positions }: FlightPlan, clearance: Clearance): void {
  const { height, subjectAt, sightShares, sightMargin } = clearance;
  const path = blendCurve(times, positions, period, "smooth");
  const checks = times.length * CHECKS_PER_KEY;
  const floors = Array.from({ length: checks }, (_, check) => {
    const time = (check * period) / checks;
    const [position, subject] = [toVec3(path(time)), subjectAt(time)];
    const nearby = AROUND.map(
      ([dx, dz]) => ground.heightAt(position[0] + dx * height, position[2] + dz * height) + height,
    );
    const sightLines = sightShares.map((share) => {
      const [x, , z] = mix(position, subject, share);
      return (ground.heightAt(x, z) + sightMargin(share) - share * subject[1]) / (1 - share);
    });
    return Math.max(...nearby, ...sightLines);
  });
  for (let round = 0; round < 8 * times.length; round++) {
    const heightOn = blendCurve(times, positions, period, "smooth");
    const gaps = floors.map((floor, check) => floor - heightOn((check * period) / checks)[1]);
    const worst = Math.max(...gaps);
    if (worst < height / 20) return;
    const at = gaps.indexOf(worst) / CHECKS_PER_KEY;
    positions.forEach(([x, y, z], key) => {
      const keysApart = Math.min(Math.abs(key - at), times.length - Math.abs(key - at));
      positions[key] = [x, y + worst * Math.exp(-((keysApart / SPREAD) ** 2)), z];
    });
  }
}
