// Turns one frame's gestures and movement keys into a new camera pose, and drags the controlled object.

import { Camera } from "../components/camera.ts";
import { Controls } from "../components/controls.ts";
import { RADIANS } from "../core/angles.ts";
import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import { flyInput, isZeroGesture, zeroGesture, type Gesture, type Input } from "../input/input.ts";
import { sceneRadius } from "../scene/batching.ts";
import { accelerate, dollyOrthographic, fly, orbit, type Pose } from "./camera-motion.ts";
import { applyTrackball } from "./trackball.ts";

/** Time constant of drag damping, in seconds. */
const DAMPING = 0.06;
/** In scene radii a second. */
const FLY_SPEED = 0.2;
const BOOST = 4;

interface Inertia {
  /** Dragged but not yet applied. */
  pending: Gesture;
  velocity: number[];
}

/** Adds `from` to `pending`, and takes out the part to apply in this frame. */
function damp(pending: Gesture, from: Gesture, seconds: number): Gesture {
  const applied = zeroGesture();
  for (const key of Object.keys(applied) as (keyof Gesture)[]) {
    pending[key] += from[key];
    applied[key] = Math.abs(pending[key]) < 1e-5 ? pending[key] : pending[key] * (1 - Math.exp(-seconds / DAMPING));
    pending[key] -= applied[key];
  }
  return applied;
}

/** Returns undefined if the camera is at rest. */
export function navigate(world: World, camera: Entity, from: Pose, input: Input, inertia: Inertia, seconds: number) {
  const controls = world.get(camera, Controls);
  const { fov, projection } = world.get(camera, Camera);
  const viewSize = 2 * Math.tan((fov * RADIANS) / 2);
  const object = world.find(controls.object);
  const dragsObject = object !== undefined && controls.drag === "object" && controls.mode !== "fly";
  for (const gesture of dragsObject ? [input.objectGesture, input.gesture] : [input.objectGesture])
    if (object !== undefined && !isZeroGesture(gesture)) applyTrackball(world, object, gesture, from, viewSize);

  const drag = damp(inertia.pending, dragsObject ? zeroGesture() : input.gesture, seconds);
  const direction = flyInput(input);
  if (isZeroGesture(drag) && ![...direction, ...inertia.velocity].some(Boolean)) return undefined;
  const radius = sceneRadius(world);
  const isBoosting = input.held.has("ShiftLeft") || input.held.has("ShiftRight");
  const speed = radius * FLY_SPEED * controls.speed * (isBoosting ? BOOST : 1);
  const wanted = direction.map((amount) => amount * speed);
  const travel = accelerate(inertia.velocity, wanted, seconds, speed * 1e-4);
  if (controls.mode !== "fly") return orbit(from, drag, viewSize, radius);
  const pose = fly(from, drag, travel, speed);
  return projection === "orthographic" ? dollyOrthographic(pose, from, radius) : pose;
}
