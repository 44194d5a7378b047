// Carries changes from the components to Rapier before a step, and motion back after it. Frames touch components too,
// so only a value that really differs reaches Rapier, and always in order of birth. A replay then makes the same calls.

import type { RigidBody as RapierBody } from "@dimforge/rapier3d-deterministic-compat";
import { quat, vec3 } from "gl-matrix";
import { Character } from "../components/character.ts";
import { Collider } from "../components/collider.ts";
import { Mesh } from "../components/mesh.ts";
import { RigidBody } from "../components/rigid-body.ts";
import { Transform } from "../components/transform.ts";
import { Velocity } from "../components/velocity.ts";
import { RADIANS } from "../core/angles.ts";
import { trackChanges } from "../core/changes.ts";
import { writeAngles } from "../core/quaternion.ts";
import type { Entity } from "../core/store.ts";
import { NO_ENTITY, perWorld, type World } from "../core/world.ts";
import { wasTeleported } from "../timestep/interpolation.ts";
import { addBody, motionOf, ownerOf, planBody, putRecord, removeBody, type BodyPlan } from "./bodies.ts";
import { checkNewBodies } from "./limits.ts";
import { fromXyz, parentPoseOf, toLocal, xyz, xyzw, type Pose } from "./pose.ts";
import type { BodyRecord, Space } from "./space.ts";
import { surfaceHeightAt, syncTerrain } from "./terrain-tiles.ts";

const reshaped = trackChanges(Collider, RigidBody, Character, Mesh);
const moved = trackChanges(Transform, Velocity);
const assetsSeen = perWorld(() => ({ revision: -1 }));

/** Where each vector starts in `BodyRecord.synced`. */
const [POSITION, ROTATION, SCALE, LINEAR, ANGULAR] = [0, 3, 6, 9, 12];

const isFree = ({ kind }: BodyRecord) => kind === "dynamic" || kind === "character";
const areEqual = (a: ArrayLike<unknown>, b: ArrayLike<unknown>, from = 0, to = Math.max(a.length, b.length)) => {
  for (let i = from; i < to; i++) if (a[i] !== b[i]) return false;
  return true;
};
const isCurrent = (record: BodyRecord | undefined, plan: BodyPlan) => record && areEqual(record.inputs, plan.inputs);
const isSamePlace = (a: Pose, b: Pose) => areEqual(a.position, b.position) && areEqual(a.rotation, b.rotation);

/** The entities whose bodies may no longer match their components. */
function candidates(world: World, space: Space): Set<Entity> {
  const { bodies, owners, terrains } = space;
  const found = new Set<Entity>(terrains.keys());
  const consider = (entity: Entity) => {
    if (owners.has(entity)) found.add(owners.get(entity)!);
    if (bodies.has(entity)) found.add(entity);
    if (!world.exists(entity)) return;
    if (world.has(entity, Collider) || world.has(entity, RigidBody) || world.has(entity, Character))
      found.add(ownerOf(world, entity));
  };
  if (space.unchecked || assetsSeen(world).revision !== world.assets.revision) {
    for (const list of [bodies.keys(), world.query(Collider), world.query(RigidBody), world.query(Character)])
      for (const entity of list) consider(entity);
  }
  assetsSeen(world).revision = world.assets.revision;

  const subtree = new Set(reshaped(world).take());
  const { position, rotation, scale } = world.arrays(Transform);
  const { linear, angular } = world.arrays(Velocity);
  for (const entity of moved(world).take()) {
    const body = bodies.get(entity);
    if (!body || !isFree(body)) {
      if (body || owners.has(entity) || world.children.has(entity)) subtree.add(entity);
      continue;
    }
    // Most of these were moved by the last step itself.
    const { synced } = body;
    for (let axis = 0, at = 3 * entity; axis < 3; axis++, at++) {
      const same =
        synced[POSITION + axis] === position[at] &&
        synced[ROTATION + axis] === rotation[at] &&
        synced[SCALE + axis] === scale[at] &&
        synced[LINEAR + axis] === linear[at] &&
        synced[ANGULAR + axis] === angular[at];
      if (!same) found.add(entity);
    }
  }
  for (const entity of subtree) {
    consider(entity);
    for (const child of world.children.get(entity) ?? []) subtree.add(child);
  }
  return found;
}

/** A Collider that something moves becomes kinematic, so that it pushes and carries what it meets. */
function moveScenery(world: World, space: Space, record: BodyRecord, plan: BodyPlan): void {
  const { pose } = plan;
  if (record.kind === "fixed") {
    removeBody(space, record);
    record = addBody(world, space, { ...plan, kind: "kinematic", pose: record.pose });
  }
  const body = space.simulation.getRigidBody(record.handle!);
  if (wasTeleported(world, record.entity)) {
    body.setTranslation(xyz(pose.position), true);
    body.setRotation(xyzw(pose.rotation), true);
  } else {
    body.setNextKinematicTranslation(xyz(pose.position));
    body.setNextKinematicRotation(xyzw(pose.rotation));
  }
  putRecord(space, { ...record, pose });
}

function moveFreeBody(world: World, space: Space, { entity, kind, handle, synced }: BodyRecord, { pose }: BodyPlan) {
  const body = space.simulation.getRigidBody(handle!);
  const now = motionOf(world, entity);
  const differs = (start: number) => !areEqual(now, synced, start, start + 3);
  if (differs(POSITION)) body.setTranslation(xyz(pose.position), true);
  if (differs(POSITION)) space.characters.delete(entity);
  if (differs(LINEAR)) body.setLinvel(xyz(now.slice(LINEAR)), true);
  if (kind === "dynamic" && differs(ROTATION)) body.setRotation(xyzw(pose.rotation), true);
  if (kind === "dynamic" && differs(ANGULAR)) body.setAngvel(xyz(vec3.scale([], now.slice(ANGULAR), RADIANS)), true);
  synced.splice(0, now.length, ...now);
}

/** A terrain is a surface, so a body that starts wholly under one would fall for ever. */
function liftOntoTerrain(space: Space, { kind, handle, pose: { position }, reach }: BodyRecord): void {
  const height = kind === "dynamic" ? surfaceHeightAt(space, position) : -Infinity;
  if (position[1] + reach < height)
    space.simulation.getRigidBody(handle!).setTranslation(xyz([position[0], height + reach, position[2]]), true);
}

/** Brings Rapier up to date with the components. */
export function pushChanges(world: World, space: Space): void {
  const entities = [...candidates(world, space)].sort((a, b) => world.births[a] - world.births[b]);
  const plans = entities.map((entity) => planBody(world, entity));
  const added = plans.flatMap((plan) => (plan && !isCurrent(space.bodies.get(plan.entity), plan) ? plan : []));
  // If they are refused, the next step must find them again.
  space.unchecked = true;
  checkNewBodies(world, added);
  space.unchecked = false;
  for (const [i, entity] of entities.entries()) {
    const [record, found] = [space.bodies.get(entity), plans[i]];
    syncTerrain(world, space, entity, !!found?.isTerrain);
    const plan = found?.isTerrain ? undefined : found;
    if (plan?.kind !== "character") space.characters.delete(entity);
    if (!record || !plan || !isCurrent(record, plan)) {
      if (record) removeBody(space, record);
      if (plan) addBody(world, space, plan);
    } else if (isFree(record)) moveFreeBody(world, space, record, plan);
    else if (!isSamePlace(record.pose, plan.pose)) moveScenery(world, space, record, plan);
  }
  // Last, since the terrain may be as new as they are.
  for (const { entity, isTerrain } of added) if (!isTerrain) liftOntoTerrain(space, space.bodies.get(entity)!);
}

/** Whether any component has changed since `pushChanges`. */
export const hasChanges = (world: World): boolean => reshaped(world).count + moved(world).count > 0;

const [vector, turn] = [xyz([0, 0, 0]), xyzw([0, 0, 0, 1])];

function write(array: Float64Array, at: number, synced: number[], start: number, factor = 1): void {
  synced[start] = array[at] = vector.x * factor;
  synced[start + 1] = array[at + 1] = vector.y * factor;
  synced[start + 2] = array[at + 2] = vector.z * factor;
}

/** Makes `vector` and `turn` relative to the entity's parent. */
function intoParent(world: World, entity: Entity): void {
  const parent = parentPoseOf(world, entity);
  const inWorld = [turn.x, turn.y, turn.z, turn.w];
  Object.assign(vector, xyz(toLocal(parent, fromXyz(vector))));
  Object.assign(turn, xyzw(quat.multiply([], quat.conjugate([], parent.rotation), inWorld)));
}

/** Rapier stops a body as it falls asleep, and lists it no more. Rules must see that it has stopped. */
function stopSleepers(world: World, space: Space, awake: Entity[]): void {
  const all = world.query(RigidBody);
  if (all.length === awake.length) return;
  const { linear, angular } = world.arrays(Velocity);
  let isAwake: Set<Entity> | undefined;
  for (const entity of all) {
    const at = 3 * entity;
    const isMoving =
      linear[at] || linear[at + 1] || linear[at + 2] || angular[at] || angular[at + 1] || angular[at + 2];
    if (!isMoving || (isAwake ??= new Set(awake)).has(entity)) continue;
    const body = space.bodies.get(entity);
    if (body?.kind !== "dynamic") continue;
    body.synced.fill(0, LINEAR);
    world.set(entity, Velocity, Velocity.defaults);
  }
}

/** Writes the pose and the velocity of each RigidBody that is awake. */
export function pullMotion(world: World, space: Space): void {
  const { position, rotation } = world.arrays(Transform);
  const { linear, angular } = world.arrays(Velocity);
  const awake: BodyRecord[] = [];
  const bodies: RapierBody[] = [];
  space.simulation.forEachActiveRigidBody((body) => {
    const record = space.byBody.get(body.handle);
    if (record?.kind !== "dynamic") return;
    awake.push(record);
    bodies.push(body);
  });
  awake.forEach(({ entity, synced }, i) => {
    const at = 3 * entity;
    bodies[i].translation(vector);
    bodies[i].rotation(turn);
    if (world.parents[entity] !== NO_ENTITY) intoParent(world, entity);
    write(position, at, synced, POSITION);
    writeAngles(rotation, at, turn.x, turn.y, turn.z, turn.w);
    for (let axis = 0; axis < 3; axis++) synced[ROTATION + axis] = rotation[at + axis];
    bodies[i].linvel(vector);
    write(linear, at, synced, LINEAR);
    bodies[i].angvel(vector);
    write(angular, at, synced, ANGULAR, 1 / RADIANS);
  });
  const entities = awake.map(({ entity }) => entity);
  world.touch(entities, Transform);
  world.touch(entities, Velocity);
  stopSleepers(world, space, entities);
}

/** The velocity that a body had as the step began. */
export const velocityBefore = (body?: BodyRecord): vec3 =>
  body && isFree(body) ? body.synced.slice(LINEAR, LINEAR + 3) : [0, 0, 0];
