// How gestures and keys move a camera: pure functions from one pose to the next.

import { vec3 } from "gl-matrix";
import { facing, heading } from "../core/angles.ts";
import { toVec3, type Vec3 } from "../core/fields.ts";
import type { Gesture } from "../input/input.ts";

export interface Pose {
  position: Vec3;
  target: Vec3;
}

/** Degrees turned by a drag across the canvas's shorter side. */
const ORBIT_TURN = 200;
const LOOK_TURN = 90;
const MAX_PITCH = 89.5;
/** Time constant, in seconds, of the fly camera's acceleration. */
const FLY_LAG = 0.12;

const offset = (from: Vec3, direction: Vec3, distance: number) =>
  toVec3(vec3.scaleAndAdd([], from, direction, distance));

/** Clamps a new distance to the target. A camera that is already out of range is not pulled in. */
const clampZoom = (before: number, wanted: number, sceneRadius: number) =>
  Math.max(Math.min(before, sceneRadius / 2000), Math.min(Math.max(before, sceneRadius * 50), wanted));

/** The pose's basis vectors, after adding that pitch and yaw in degrees. */
export function axesOf({ position, target }: Pose, pitchBy = 0, yawBy = 0) {
  const [x, y, z] = vec3.subtract([], target, position);
  const [pitchBefore, yawBefore] = facing(x, y, z);
  const pitch = Math.max(-MAX_PITCH, Math.min(MAX_PITCH, pitchBefore + pitchBy));
  const yaw = yawBefore + yawBy;
  return {
    forward: heading(pitch, yaw),
    right: heading(0, yaw - 90),
    up: heading(pitch + 90, yaw),
    distance: Math.hypot(x, y, z) || 1,
  };
}

/** `viewSize` is the height of the view at a distance of 1, so that a pan keeps the target under the pointer. */
export function orbit(pose: Pose, gesture: Gesture, viewSize: number, sceneRadius: number): Pose {
  const { forward, right, up, distance } = axesOf(pose, gesture.turnY * ORBIT_TURN, -gesture.turnX * ORBIT_TURN);
  const zoomed = clampZoom(distance, distance * Math.exp(-gesture.zoom), sceneRadius);
  const pan = -distance * viewSize;
  const target = offset(offset(pose.target, right, gesture.moveX * pan), up, gesture.moveY * pan);
  return { position: offset(target, forward, -zoomed), target };
}

/** `travel` is how far to go right, up and forward. Up is the world's. */
export function fly(pose: Pose, gesture: Gesture, travel: readonly number[], speed: number): Pose {
  const { forward, right, distance } = axesOf(pose, gesture.turnY * LOOK_TURN, -gesture.turnX * LOOK_TURN);
  let position = offset(pose.position, right, travel[0] - gesture.moveX * speed * 2);
  position = offset(position, [0, 1, 0], travel[1] - gesture.moveY * speed * 2);
  position = offset(position, forward, travel[2] + gesture.zoom * speed * 2);
  return { position, target: offset(position, forward, distance) };
}

/** An orthographic view is sized by the distance to its target, so flying forward must shrink that to be visible. */
export function dollyOrthographic(pose: Pose, before: Pose, sceneRadius: number): Pose {
  const { forward, distance } = axesOf(pose);
  const advance = vec3.dot(vec3.subtract([], pose.position, before.position), axesOf(before).forward);
  const target = offset(pose.target, forward, -advance);
  const zoomed = clampZoom(distance, distance * Math.exp(-advance / sceneRadius), sceneRadius);
  return { position: offset(target, forward, -zoomed), target };
}

/** Eases `velocity` toward `wanted` in place, and returns the displacement. It is exact at any frame rate. */
export function accelerate(
  velocity: number[],
  wanted: readonly number[],
  seconds: number,
  negligible: number,
): number[] {
  const remaining = Math.exp(-seconds / FLY_LAG);
  return wanted.map((goal, axis) => {
    const excess = velocity[axis] - goal;
    velocity[axis] = goal + (Math.abs(excess * remaining) < negligible ? 0 : excess * remaining);
    return goal * seconds + excess * FLY_LAG * (1 - remaining);
  });
}
