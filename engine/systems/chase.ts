// Chase cameras. Their lag is computed on the fixed step, so a seek or a recording shows exactly what was played.

import { mat3, quat, vec3 } from "gl-matrix";
import { Chase } from "../components/chase.ts";
import { Transform } from "../components/transform.ts";
import { anglesOf, turnBetween } from "../core/angles.ts";
import { isMuted } from "../core/edits.ts";
import { toVec3, type Vec3 } from "../core/fields.ts";
import { property } from "../core/property.ts";
import type { Entity } from "../core/store.ts";
import { NO_ENTITY, perWorld, type World } from "../core/world.ts";
import { resetView, settleControls } from "../controls/controls.ts";
import { playingReel } from "../animation/reel.ts";
import { worldMatrix, worldPosition } from "../scene/transform.ts";
import { groundNamed } from "../terrain/ground.ts";
import { wasTeleported } from "../timestep/interpolation.ts";
import { perRun, stepFraction } from "../timestep/state.ts";

/** The least height above the ground, as a fraction of the distance to the target. */
const CLEARANCE = 0.15;

/** The lagging copy of each camera's target's angles, before and after the last step. */
const laggedAngles = perRun(() => new Map<Entity, { target: Entity; before: Vec3; after: Vec3 }>());
const lastFrame = perWorld(() => ({ paused: false }));

function anglesInWorld(world: World, entity: Entity): Vec3 {
  if (world.parents[entity] === NO_ENTITY) return world.get(entity, Transform).rotation;
  return anglesOf(mat3.fromMat4([], worldMatrix(world, entity)));
}

/** Runs after each step. */
export function chaseLagSystem(world: World, seconds: number): void {
  for (const camera of world.query(Chase)) {
    const chase = world.get(camera, Chase);
    const target = world.find(chase.target);
    if (target === undefined) continue;
    const wanted = anglesInWorld(world, target);
    const last = laggedAngles(world).get(camera);
    const before = last?.target === target && !wasTeleported(world, target) ? last.after : wanted;
    const blend = 1 - Math.exp(-seconds / chase.lag);
    const after = toVec3(before.map((angle, axis) => angle + blend * turnBetween(angle, wanted[axis])));
    laggedAngles(world).set(camera, { target, before, after });
  }
}

/** Writes unless an edit or a reel track overrides the path, as an Animator does. */
function writeUnlessOverridden(world: World, camera: Entity, path: string, value: unknown): void {
  const target = property(world, path, camera);
  const reel = playingReel(world);
  if (isMuted(world, target, !!reel) || reel?.channels.some((each) => target.overlaps.includes(each.target.path)))
    return;
  target.write(value);
}

const isUserControlled = (world: World, camera: Entity) =>
  !playingReel(world) && isMuted(world, property(world, "Transform.position", camera), false);

export function chaseSystem(world: World): void {
  const cameras = world.query(Chase);
  // A camera that was moved by hand during a pause returns to its target when play resumes.
  const resumed = lastFrame(world).paused && !world.clock.paused && !playingReel(world);
  if (resumed && cameras.some((camera) => isUserControlled(world, camera))) {
    resetView(world);
    settleControls(world);
  }
  lastFrame(world).paused = world.clock.paused;

  for (const camera of cameras) {
    const chase = world.get(camera, Chase);
    const target = world.find(chase.target);
    if (target === undefined) continue;
    const lagged = laggedAngles(world).get(camera);
    const angles = lagged
      ? vec3.lerp([], lagged.before, lagged.after, stepFraction(world))
      : anglesInWorld(world, target);
    const [pitch, yaw, roll] = chase.follow.map((weight, axis) => weight * turnBetween(0, angles[axis]));
    const turn = quat.fromEuler([], pitch, yaw, 0, "yxz");
    const [position, aim] = [chase.offset, chase.aim].map((offset) =>
      vec3.add([], worldPosition(world, target), vec3.transformQuat([], offset, turn)),
    );
    const ground = groundNamed(world, chase.ground);
    const floor = ground?.covers(position[0], position[2]) ? ground.heightAt(position[0], position[2]) : -Infinity;
    position[1] = Math.max(position[1], floor + CLEARANCE * vec3.length(chase.offset));
    writeUnlessOverridden(world, camera, "Transform.position", position);
    writeUnlessOverridden(world, camera, "Camera.target", aim);
    writeUnlessOverridden(world, camera, "Transform.rotation.z", isUserControlled(world, camera) ? 0 : roll);
  }
}
