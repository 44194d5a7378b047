// The walker's joints. It stands on the origin and faces +Z, so its left is +X. Lengths are metres.

export type Point = readonly [number, number, number];

export const [HIP_HEIGHT, THIGH, SHIN, ANKLE_HEIGHT] = [0.86, 0.39, 0.37, 0.1];
export const SIDES = [
  ["L", 1],
  ["R", -1],
] as const;

/** Each joint's parent, and where it is at rest. Parents come first. */
export const JOINTS: Record<string, [parent: string, at: Point]> = {
  hips: ["", [0, HIP_HEIGHT, 0]],
  spine: ["hips", [0, 0.98, 0]],
  chest: ["spine", [0, 1.18, 0]],
  head: ["chest", [0, 1.41, 0]],
  ...Object.fromEntries(
    SIDES.flatMap(([side, x]) => [
      [`arm${side}`, ["chest", [0.235 * x, 1.32, 0]]],
      [`forearm${side}`, [`arm${side}`, [0.245 * x, 1.07, 0]]],
      [`hand${side}`, [`forearm${side}`, [0.25 * x, 0.83, 0]]],
      [`thigh${side}`, ["hips", [0.1 * x, HIP_HEIGHT, 0]]],
      [`shin${side}`, [`thigh${side}`, [0.1 * x, HIP_HEIGHT - THIGH, 0]]],
      [`foot${side}`, [`shin${side}`, [0.1 * x, ANKLE_HEIGHT, 0]]],
    ]),
  ),
};
