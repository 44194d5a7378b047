// The walker's clips. Each gives a stance at any time; the legs are then solved so that the feet go where it says.

import { ANKLE_HEIGHT, HIP_HEIGHT, SHIN, SIDES, THIGH, type Point } from "./skeleton.ts";

/** Angles are degrees. A foot is [forward, up, toe down]; an arm is [swing forward, out, elbow bend]. */
const STANDING = {
  /** Up and forward. */
  hips: [-0.012, 0],
  /** Lean forward, twist to the left, and tilt to the right. */
  trunk: [2, 0, 0],
  /** Nod and turn, in the world. */
  head: [0, 0],
  footL: [0.03, 0, 0],
  footR: [-0.03, 0, 0],
  armL: [-2, 7, 14],
  armR: [-2, 7, 14],
};
type Stance = typeof STANDING;

const DEGREES = 180 / Math.PI;
const wave = (phase: number) => Math.cos(2 * Math.PI * phase);
const ease = (t: number) => t * t * (3 - 2 * t);

/** A foot that is on the ground for `contact` of the cycle, sliding back at an even speed, and then swings forward. */
function stride(phase: number, contact: number, front: number, back: number, lift: number, toeOff: number): number[] {
  phase %= 1;
  if (phase < contact) {
    const t = phase / contact;
    const pitch = toeOff * Math.max(0, (t - 0.6) / 0.4) ** 2 - 14 * Math.max(0, 1 - t / 0.2);
    return [front + (back - front) * t, 0, pitch];
  }
  const t = (phase - contact) / (1 - contact);
  const overshoot = 0.6 * lift * Math.sin(2 * Math.PI * t);
  return [
    back + (front - back) * ease(t) - overshoot,
    lift * Math.sin(Math.PI * t ** 0.75),
    toeOff - (toeOff + 14) * ease(t),
  ];
}

function keyed(time: number, keys: [time: number, stance: Partial<Stance>][]): Stance {
  const next = Math.max(
    1,
    keys.findIndex(([at]) => at >= time),
  );
  const [from, to] = [keys[next - 1], keys[next]].map(([, stance]) => ({ ...STANDING, ...stance }));
  const t = ease((time - keys[next - 1][0]) / (keys[next][0] - keys[next - 1][0]));
  const names = Object.keys(STANDING) as (keyof Stance)[];
  return Object.fromEntries(
    names.map((name) => [name, from[name].map((at, i) => at + t * (to[name][i] - at))]),
  ) as Stance;
}

const STEP_OUT = { footL: [0.24, 0, 0], footR: [-0.2, 0, 0] };

/** Each clip's length in seconds, and its stance at a phase from 0 to 1. */
// prettier-ignore
export const CLIPS: Record<string, [seconds: number, stanceAt: (phase: number) => Stance]> = {
  idle: [4, (p) => ({
    ...STANDING,
    hips: [-0.016 + 0.005 * wave(2 * p), 0],
    trunk: [2 - 1.2 * wave(2 * p), 3 * wave(p + 0.75), wave(p)],
    head: [-2 + 2 * wave(2 * p), 20 * wave(p + 0.75) ** 3],
    armL: [-2, 8 + wave(2 * p), 14 + 2 * wave(2 * p)],
    armR: [-2, 8 + wave(2 * p), 14 + 2 * wave(2 * p)],
  })],
  // 1.3 metres a second.
  walk: [0.85, (p) => ({
    hips: [-0.036 - 0.02 * wave(2 * p - 0.1), 0],
    trunk: [5, 7 * wave(p), 1.5 * wave(p + 0.25)],
    head: [1, 0],
    footL: stride(p, 0.58, 0.29, -0.35, 0.07, 32),
    footR: stride(p + 0.5, 0.58, 0.29, -0.35, 0.07, 32),
    armL: [-27 * wave(p), 8, 24 - 11 * wave(p - 0.08)],
    armR: [27 * wave(p), 8, 24 + 11 * wave(p - 0.08)],
  })],
  // 4 metres a second.
  run: [0.6, (p) => ({
    hips: [-0.055 - 0.04 * wave(2 * p - 0.26), 0.03],
    trunk: [15, 13 * wave(p + 0.1), 0],
    head: [3, 0],
    footL: stride(p, 0.3, 0.3, -0.42, 0.27, 48),
    footR: stride(p + 0.5, 0.3, 0.3, -0.42, 0.27, 48),
    armL: [4 - 46 * wave(p + 0.1), 13, 84 - 14 * wave(p + 0.1)],
    armR: [4 + 46 * wave(p + 0.1), 13, 84 + 14 * wave(p + 0.1)],
  })],
  // On the spot, since a game lifts the entity. It ends ready to land.
  jump: [0.7, (p) => keyed(p, [
    [0, { hips: [-0.16, 0], trunk: [22, 0, 0], armL: [-35, 12, 25], armR: [-35, 12, 25] }],
    [0.22, { hips: [0.04, 0], trunk: [0, 0, 0], head: [-10, 0], footL: [0.12, 0.12, 30], footR: [-0.12, 0, 45], armL: [70, 25, 45], armR: [110, -14, 35] }],
    [0.55, { hips: [0.04, 0], trunk: [10, -6, 0], footL: [0.26, 0.36, 10], footR: [-0.26, 0.24, 55], armL: [-15, 50, 45], armR: [60, 45, 50] }],
    [1, { hips: [0, 0], trunk: [7, 0, 0], head: [12, 0], footL: [0.17, 0.08, 0], footR: [-0.14, 0.1, 25], armL: [10, 62, 28], armR: [25, 62, 28] }],
  ])],
  // The right hand lets go at 0.4 seconds.
  throw: [0.8, (p) => keyed(p, [
    [0, {}],
    [0.35, { footL: [0.2, 0.06, -10], footR: [-0.2, 0, 0], hips: [-0.06, -0.1], trunk: [-9, -48, 5], armL: [75, 15, 25], armR: [195, -50, 75] }],
    [0.52, { ...STEP_OUT, hips: [-0.075, 0.06], trunk: [16, 20, -6], armL: [-15, 20, 65], armR: [125, -8, 12] }],
    [0.68, { ...STEP_OUT, hips: [-0.09, 0.09], trunk: [26, 36, -4], armL: [-35, 18, 55], armR: [48, -6, 22] }],
    [1, {}],
  ])],
  // 0.6 metres a second, with the hands 0.75 metres ahead.
  push: [1.3, (p) => ({
    hips: [-0.15 - 0.012 * wave(2 * p), 0.02],
    trunk: [38 + 1.5 * wave(2 * p), 3 * wave(p), 2 * wave(p + 0.25)],
    head: [12, 0],
    footL: stride(p, 0.65, 0.06, -0.45, 0.07, 42),
    footR: stride(p + 0.5, 0.65, 0.06, -0.45, 0.07, 42),
    armL: [104 + 3 * wave(p), -2, 42 - 5 * wave(p)],
    armR: [104 - 3 * wave(p), -2, 42 + 5 * wave(p)],
  })],
};

/** The pitch of thigh, shin and foot that puts the ankle there. A pitched boot rests on its toe or its heel. */
function solveLeg([forward, up, pitch]: number[], [hipsUp, hipsForward]: number[]): number[] {
  const [sin, cos] = [Math.sin(pitch / DEGREES), Math.cos(pitch / DEGREES)];
  const ankle = up + ANKLE_HEIGHT * cos + Math.max(0.17 * sin, -0.085 * sin);
  const [ahead, below] = [forward - hipsForward, HIP_HEIGHT + hipsUp - ankle];
  const reach = Math.min(Math.hypot(ahead, below), THIGH + SHIN - 1e-4);
  const angleOpposite = (side: number, a: number, b: number) =>
    DEGREES * Math.acos((a * a + b * b - side * side) / (2 * a * b));
  const thigh = -DEGREES * Math.atan2(ahead, below) - angleOpposite(SHIN, THIGH, reach);
  const knee = 180 - angleOpposite(reach, THIGH, SHIN);
  return [thigh, knee, pitch - thigh - knee];
}

/** Each joint's rotation about X, Y and Z, and the position of the hips. */
export function poseOf(stance: Stance): { angles: Record<string, Point>; hips: Point } {
  const [[lean, twist, tilt], [nod, turn]] = [stance.trunk, stance.head];
  const angles: Record<string, Point> = {
    spine: [0.6 * lean, 0.5 * twist, 0.5 * tilt],
    chest: [0.4 * lean, 0.5 * twist, 0.5 * tilt],
    head: [nod - 0.85 * lean, turn - 0.85 * twist, -tilt],
  };
  for (const [side, x] of SIDES) {
    const [swing, out, bend] = stance[`arm${side}`];
    angles[`arm${side}`] = [-swing, 0, x * out];
    angles[`forearm${side}`] = [-bend, 0, 0];
    solveLeg(stance[`foot${side}`], stance.hips).forEach(
      (pitch, i) => (angles[["thigh", "shin", "foot"][i] + side] = [pitch, 0, 0]),
    );
  }
  return { angles, hips: [0, HIP_HEIGHT + stance.hips[0], stance.hips[1]] };
}
