// World poses as Rapier takes them. They are computed from Transforms in doubles, the same way on every machine.

import type { Rotation, Vector } from "@dimforge/rapier3d-deterministic-compat";
import { quat, vec3 } from "gl-matrix";
import { Transform } from "../components/transform.ts";
import { quaternionOf } from "../core/quaternion.ts";
import type { Vec3 } from "../core/fields.ts";
import type { Entity } from "../core/store.ts";
import { NO_ENTITY, type World } from "../core/world.ts";

export interface Pose {
  position: vec3;
  rotation: quat;
  scale: vec3;
}

export const xyz = (vector: ArrayLike<number>) => ({ x: vector[0], y: vector[1], z: vector[2] });
export const xyzw = (rotation: ArrayLike<number>) => ({ ...xyz(rotation), w: rotation[3] });
export const fromXyz = ({ x, y, z }: Vector): Vec3 => [x, y, z];
export const rotate = (vector: Vector, { x, y, z, w }: Rotation): vec3 =>
  vec3.transformQuat([], fromXyz(vector), [x, y, z, w]);
export const NO_ROTATION = xyzw([0, 0, 0, 1]);

export const identityPose = (): Pose => ({ position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] });

export function toWorld({ position, rotation, scale }: Pose, point: Readonly<vec3>): vec3 {
  return vec3.add([], position, vec3.transformQuat([], vec3.multiply([], point, scale), rotation));
}

export function toLocal({ position, rotation, scale }: Pose, point: Readonly<vec3>): vec3 {
  const turned = vec3.transformQuat([], vec3.subtract([], point, position), quat.conjugate([], rotation));
  return Array.from(turned, (along, axis) => along / (scale[axis] || 1));
}

/** A parent's scale as it acts along a turned child's axes. Shear is dropped. */
function scaleAlong(scale: vec3, rotation: quat): vec3 {
  if ((scale[0] === scale[1] && scale[1] === scale[2]) || rotation[3] === 1) return scale;
  return [0, 1, 2].map((axis) => {
    const direction = vec3.transformQuat([], [0, 0, 0].with(axis, 1), rotation);
    return vec3.length(vec3.multiply(direction, direction, scale));
  });
}

/** An entity's pose in the world, or below an ancestor whose own pose is taken to be `base`. */
export function poseOf(world: World, entity: Entity, ancestor = NO_ENTITY, base = identityPose()): Pose {
  const chain: Entity[] = [];
  for (let at = entity; at !== ancestor; at = world.parents[at]) chain.push(at);
  return chain.reduceRight((parent, child) => {
    const { position, rotation, scale } = world.get(child, Transform);
    const turn = quaternionOf(rotation);
    return {
      position: toWorld(parent, position),
      rotation: quat.multiply([], parent.rotation, turn),
      scale: vec3.multiply([], scaleAlong(parent.scale, turn), scale),
    };
  }, base);
}

export const parentPoseOf = (world: World, entity: Entity): Pose => poseOf(world, world.parents[entity]);
