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
const STEEPEST = 89.5;
/** Seconds for flying speed to cover most of the way to what the keys ask. */
const FLY_LAG = 0.12;

const along = (from: Vec3, direction: Vec3, distance: number) =>
  toVec3(vec3.scaleAndAdd([], from, direction, distance));

/** Limits a new distance to the target, without pulling in one that was already past a limit. */
const withinZoom = (before: number, wanted: number, sceneRadius: number) =>
  Math.max(Math.min(before, sceneRadius / 2000), Math.min(Math.max(before, sceneRadius * 50), wanted));

/** The pose's axes after turning by so many degrees. */
export function axesOf({ position, target }: Pose, pitchBy = 0, yawBy = 0) {
  const [x, y, z] = vec3.subtract([], target, position);
  const [pitchBefore, yawBefore] = facing(x, y, z);
  const pitch = Math.max(-STEEPEST, Math.min(STEEPEST, pitchBefore + pitchBy));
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
  const zoomed = withinZoom(distance, distance * Math.exp(-gesture.zoom), sceneRadius);
  const pan = -distance * viewSize;
  const target = along(along(pose.target, right, gesture.moveX * pan), up, gesture.moveY * pan);
  return { position: along(target, forward, -zoomed), target };
}

/** `travel` is how far to go right, up and forward. Up is the world's. */
export function fly(pose: Pose, gesture: Gesture, travel: readonly number[], speed: number): Pose {
  const { forward, right, distance } = axesOf(pose, gesture.turnY * LOOK_TURN, -gesture.turnX * LOOK_TURN);
  let position = along(pose.position, right, travel[0] - gesture.moveX * speed * 2);
  position = along(position, [0, 1, 0], travel[1] - gesture.moveY * speed * 2);
  position = along(position, forward, travel[2] + gesture.zoom * speed * 2);
  return { position, target: along(position, forward, distance) };
}

/** An orthographic view is sized by the distance to its target, so flying toward it only shows if that shrinks. */
export function closeIn(pose: Pose, before: Pose, sceneRadius: number): Pose {
  const { forward, distance } = axesOf(pose);
  const advance = vec3.dot(vec3.subtract([], pose.position, before.position), axesOf(before).forward);
  const target = along(pose.target, forward, -advance);
  const zoomed = withinZoom(distance, distance * Math.exp(-advance / sceneRadius), sceneRadius);
  return { position: along(target, forward, -zoomed), target };
}

/** Eases `velocity` toward `wanted` in place and returns the travel. Integrated exactly, so frame rate has no effect. */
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
