// Chase cameras. Their lag is computed on the fixed step, so a seek or a recording shows exactly what was played.

import { mat3, quat, vec3 } from "gl-matrix";
import { Character } from "../components/character.ts";
import { Chase } from "../components/chase.ts";
import { RigidBody } from "../components/rigid-body.ts";
import { Transform } from "../components/transform.ts";
import { turnBetween } from "../core/angles.ts";
import { anglesOf } from "../scene/euler.ts";
import type { ValuesOf } from "../core/component.ts";
import { isMuted } from "../core/edits.ts";
import { toVec3, type Vec3 } from "../core/fields.ts";
import { descendsFrom } from "../core/hierarchy.ts";
import { property } from "../core/property.ts";
import type { Entity } from "../core/store.ts";
import { NO_ENTITY, perWorld, type World } from "../core/world.ts";
import { resetView, settleControls } from "../controls/controls.ts";
import { playingReel } from "../animation/reel.ts";
import { physicsOf, raycast, shapeCast } from "../physics/queries.ts";
import { worldMatrix, worldPosition } from "../scene/transform.ts";
import { groundNamed } from "../terrain/ground.ts";
import { wasTeleported } from "../timestep/interpolation.ts";
import { perRun, stepFraction } from "../timestep/state.ts";

type ChaseValues = ValuesOf<typeof Chase>;

/** The least height above the ground, as a fraction of the distance to the target. */
const CLEARANCE = 0.15;

/** The radius that it keeps clear of walls, and the least distance that they push it to, as the same kind of fraction. */
const [WALL_CLEARANCE, NEAREST] = [0.06, 0.03];
/** Seconds that it takes to draw back once a wall has passed. */
const RECOVERY = 0.4;

interface Lag {
  target: Entity;
  /** The lagging copy of the target's angles, before and after the last step. */
  before: Vec3;
  after: Vec3;
  /** Likewise the fraction of its distance that walls leave it. */
  reach: [before: number, after: number];
}

const lagsOf = perRun(() => new Map<Entity, Lag>());
const lastFrame = perWorld(() => ({ paused: false }));

const isTeleportedOrCarried = (world: World, entity: Entity): boolean =>
  entity !== NO_ENTITY && (wasTeleported(world, entity) || isTeleportedOrCarried(world, world.parents[entity]));

function anglesInWorld(world: World, entity: Entity): Vec3 {
  if (world.parents[entity] === NO_ENTITY) return world.get(entity, Transform).rotation;
  return anglesOf(mat3.fromMat4([], worldMatrix(world, entity)));
}

/** Where the camera would be with no wall in the way, and what it looks at. */
function placement(world: World, chase: ChaseValues, target: Entity, angles: ArrayLike<number>) {
  const [pitch, yaw, roll] = chase.follow.map((weight, axis) => weight * turnBetween(0, angles[axis]));
  const turn = quat.fromEuler([], pitch, yaw, 0, "yxz");
  const [position, aim] = [chase.offset, chase.aim].map((offset) =>
    vec3.add([], worldPosition(world, target), vec3.transformQuat([], offset, turn)),
  );
  const ground = groundNamed(world, chase.ground);
  const floor = ground?.covers(position[0], position[2]) ? ground.heightAt(position[0], position[2]) : -Infinity;
  position[1] = Math.max(position[1], floor + CLEARANCE * vec3.length(chase.offset));
  // A Character's position is its feet, which a low step would hide.
  const head = world.has(target, Character) ? 0.8 * world.get(target, Character).height : 0;
  return { position, aim, roll, pivot: vec3.add([], worldPosition(world, target), [0, head, 0]) };
}

/** How far from the pivot toward its position the camera gets before scenery stops it, from 0 to 1. */
function clearFraction(world: World, target: Entity, { pivot, position }: ReturnType<typeof placement>): number {
  const distance = vec3.distance(pivot, position);
  if (!physicsOf(world).code || distance === 0) return 1;
  const ignore = (entity: Entity) =>
    world.has(entity, RigidBody) ||
    world.has(entity, Character) ||
    descendsFrom(world, entity, target) ||
    descendsFrom(world, target, entity);
  const [way, options] = [vec3.subtract([], position, pivot), { distance, ignore }];
  const wide = shapeCast(world, { radius: WALL_CLEARANCE * distance }, pivot, way, options)?.distance ?? distance;
  // In a gap too tight for that sphere, a ray still finds the wall.
  const thin = wide > NEAREST * distance ? wide : 0.8 * (raycast(world, pivot, way, options)?.distance ?? distance);
  return Math.max(thin / distance, NEAREST);
}

/** Runs after each step. */
export function chaseLagSystem(world: World, seconds: number): void {
  for (const camera of world.query(Chase)) {
    const chase = world.get(camera, Chase);
    const target = world.find(chase.target);
    if (target === undefined) continue;
    const wanted = anglesInWorld(world, target);
    const last = lagsOf(world).get(camera);
    const isCut = last?.target !== target || isTeleportedOrCarried(world, target);
    const before = isCut ? wanted : last.after;
    const blend = 1 - Math.exp(-seconds / chase.lag);
    const after = toVec3(before.map((angle, axis) => angle + blend * turnBetween(angle, wanted[axis])));
    const clear = clearFraction(world, target, placement(world, chase, target, after));
    const reached = isCut ? clear : last.reach[1];
    const reach = Math.min(clear, reached + ((clear - reached) * seconds) / RECOVERY);
    lagsOf(world).set(camera, { target, before, after, reach: [reached, reach] });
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
    const lagged = lagsOf(world).get(camera);
    const angles = lagged
      ? vec3.lerp([], lagged.before, lagged.after, stepFraction(world))
      : anglesInWorld(world, target);
    const placed = placement(world, chase, target, angles);
    const [from, to] = lagged?.reach ?? [1, 1];
    const reach = Math.min(from + (to - from) * stepFraction(world), clearFraction(world, target, placed));
    const { aim, roll, pivot } = placed;
    const position = reach < 1 ? vec3.lerp([], pivot, placed.position, reach) : placed.position;
    writeUnlessOverridden(world, camera, "Transform.position", position);
    writeUnlessOverridden(world, camera, "Camera.target", aim);
    writeUnlessOverridden(world, camera, "Transform.rotation.z", isUserControlled(world, camera) ? 0 : roll);
  }
}
