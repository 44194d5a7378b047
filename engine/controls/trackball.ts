// Turns, moves and scales an object under the pointer. Each drag adds to the last, in screen space.

import { mat3, mat4, quat, vec3 } from "gl-matrix";
import { Transform } from "../components/transform.ts";
import { anglesOf } from "../scene/euler.ts";
import { edit } from "../core/edits.ts";
import { property } from "../core/property.ts";
import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import type { Gesture } from "../input/input.ts";
import { axesOf, type Pose } from "./camera-motion.ts";
import { worldMatrix } from "../scene/transform.ts";

/** Radians turned by a drag across the canvas's shorter side. */
const TURN = Math.PI;
const SCALE_LIMIT = 1000;

export function applyTrackball(world: World, object: Entity, gesture: Gesture, camera: Pose, viewSize: number): void {
  const { position, rotation, scale } = world.get(object, Transform);
  const change = (key: string, value: ArrayLike<number>) =>
    edit(world, property(world, `Transform.${key}`, object), value);
  const { right, up, distance } = axesOf(camera);
  const toParent = mat3.fromMat4([], mat4.invert([], worldMatrix(world, world.parents[object])) ?? mat4.create());
  const onScreen = (x: number, y: number) =>
    vec3.transformMat3([], vec3.scaleAndAdd([], vec3.scale([], right, x), up, y), toParent);

  if (gesture.turnX !== 0 || gesture.turnY !== 0) {
    // The axis is in the screen plane, perpendicular to the drag, so the object's front follows the pointer.
    const axis = vec3.normalize([], onScreen(-gesture.turnY, gesture.turnX));
    const turn = quat.setAxisAngle([], axis, Math.hypot(gesture.turnX, gesture.turnY) * TURN);
    const turned = quat.multiply(turn, turn, quat.fromEuler([], ...rotation, "yxz"));
    change("rotation", anglesOf(mat3.fromQuat([], turned)));
  }
  if (gesture.moveX !== 0 || gesture.moveY !== 0) {
    change("position", vec3.scaleAndAdd([], position, onScreen(gesture.moveX, gesture.moveY), distance * viewSize));
  }
  if (gesture.zoom !== 0 || gesture.stretch !== 0) {
    const original = property(world, "Transform.scale", object).original as number[];
    const scaled = scale.map((size, axis) => size * Math.exp(gesture.zoom + (axis === 1 ? gesture.stretch : 0)));
    const reasonable = scaled.every(
      (size, axis) => !(Math.abs(Math.log(size / original[axis])) > Math.log(SCALE_LIMIT)),
    );
    if (reasonable) change("scale", scaled);
  }
}
