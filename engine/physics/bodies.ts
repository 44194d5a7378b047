// Makes, remakes and removes Rapier's bodies and colliders to match the components.

import { ActiveEvents, ColliderDesc, RigidBodyDesc } from "@dimforge/rapier3d-deterministic-compat";
import { vec3 } from "gl-matrix";
import { Character } from "../components/character.ts";
import { Collider } from "../components/collider.ts";
import { Mesh } from "../components/mesh.ts";
import { RigidBody } from "../components/rigid-body.ts";
import { Transform } from "../components/transform.ts";
import { Velocity } from "../components/velocity.ts";
import { RADIANS } from "../core/angles.ts";
import type { Entity } from "../core/store.ts";
import { NO_ENTITY, type World } from "../core/world.ts";
import { geometryOf } from "../scene/geometry.ts";
import { identityPose, NO_ROTATION, poseOf, xyz, xyzw, type Pose } from "./pose.ts";
import { describeCollider, isTerrain, type Part } from "./shapes.ts";
import { GROUPS, withSurface, type BodyRecord, type Space } from "./space.ts";

/** What loose things feel when they meet a character, in kilograms. */
const CHARACTER_MASS = 75;

const movesItself = (world: World, entity: Entity) => world.has(entity, RigidBody) || world.has(entity, Character);

/** The nearest RigidBody or Character at or above an entity, or else the entity itself. */
export function ownerOf(world: World, entity: Entity): Entity {
  for (let at = entity; at !== NO_ENTITY; at = world.parents[at]) if (movesItself(world, at)) return at;
  return entity;
}

function solidEntities(world: World, owner: Entity): Entity[] {
  if (!world.exists(owner) || ownerOf(world, owner) !== owner) return [];
  const subtree = [owner];
  if (movesItself(world, owner)) {
    for (const each of subtree)
      for (const child of world.children.get(each) ?? []) if (!movesItself(world, child)) subtree.push(child);
  }
  const solid = subtree.filter((each) => world.has(each, Collider)).sort((a, b) => world.births[a] - world.births[b]);
  if (world.has(owner, Character)) return solid.filter((each) => each !== owner);
  return solid.length === 0 && world.has(owner, RigidBody) ? [owner] : solid;
}

export interface BodyPlan extends Pick<BodyRecord, "entity" | "kind" | "pose" | "inputs"> {
  parts: Part[];
  isTerrain: boolean;
}

/** What an entity's body should be made of now. Undefined if it should have none. */
export function planBody(world: World, entity: Entity): BodyPlan | undefined {
  const entities = solidEntities(world, entity);
  const isCharacter = world.exists(entity) && world.has(entity, Character);
  if (entities.length === 0 && !isCharacter) return undefined;
  const pose = poseOf(world, entity);
  const parts = entities.map((part): Part => {
    const local = poseOf(world, part, entity, { ...identityPose(), scale: pose.scale });
    return { entity: part, values: world.get(part, Collider), geometry: geometryOf(world, part), pose: local };
  });
  const isDynamic = !isCharacter && world.has(entity, RigidBody);
  const { height, radius } = world.get(entity, Character);
  const inputs = [
    ...(isCharacter ? [height, radius] : [isDynamic && world.get(entity, RigidBody)]),
    ...parts.flatMap(({ entity: part, values, geometry, pose: { position, rotation, scale } }) => [
      world.births[part],
      values,
      geometry,
      ...position,
      ...rotation,
      ...scale,
    ]),
  ];
  const kind = isCharacter ? "character" : isDynamic ? "dynamic" : "fixed";
  return { entity, kind, pose, parts, inputs, isTerrain: kind === "fixed" && isTerrain(parts[0]) };
}

function describeBody(world: World, entity: Entity, kind: BodyRecord["kind"], pose: Pose): RigidBodyDesc {
  const description = kind === "kinematic" ? RigidBodyDesc.kinematicPositionBased() : RigidBodyDesc.dynamic();
  Object.assign(description, { translation: xyz(pose.position), rotation: xyzw(pose.rotation) });
  if (kind === "character") description.setRotation(NO_ROTATION).lockRotations().setGravityScale(0).setCanSleep(false);
  if (kind !== "dynamic") return description;
  const { gravity, damping, upright } = world.get(entity, RigidBody);
  const { linear, angular } = world.get(entity, Velocity);
  if (upright) description.lockRotations();
  return description
    .setGravityScale(gravity)
    .setLinearDamping(damping[0])
    .setAngularDamping(damping[1])
    .setLinvel(...linear)
    .setAngvel(xyz(vec3.scale([], angular, upright ? 0 : RADIANS)));
}

/** The numbers that `BodyRecord.synced` holds. */
export function motionOf(world: World, entity: Entity): number[] {
  const { position, rotation, scale } = world.get(entity, Transform);
  const { linear, angular } = world.get(entity, Velocity);
  return [...position, ...rotation, ...scale, ...linear, ...angular];
}

export function addBody(world: World, space: Space, plan: BodyPlan): BodyRecord {
  const { simulation } = space;
  const { entity, kind, pose, parts, inputs } = plan;
  const body = kind === "fixed" ? undefined : simulation.createRigidBody(describeBody(world, entity, kind, pose));
  const shapes = parts
    // A Mesh whose file is still loading has no shape yet.
    .filter((part) => part.geometry || !world.has(part.entity, Mesh))
    .map((part) => {
      const { description, reach } = describeCollider(body ? part : { ...part, pose }, kind === "dynamic");
      return { entity: part.entity, description: withSurface(description, part.values), reach };
    });
  if (kind === "character") {
    const { height, radius } = world.get(entity, Character);
    // Clear of the ground, so that it does not press on what it stands on.
    const capsule = ColliderDesc.capsule(Math.max(0, 0.47 * height - radius), Math.min(radius, 0.47 * height));
    shapes.push({ entity, description: capsule.setTranslation(0, 0.53 * height, 0).setFriction(0), reach: height });
  }
  const colliders = shapes.map(({ entity: part, description }) => {
    description.setCollisionGroups(GROUPS[kind]);
    if (kind === "dynamic") description.setActiveEvents(ActiveEvents.COLLISION_EVENTS);
    const collider = simulation.createCollider(description, body);
    space.byCollider.set(collider.handle, part);
    return collider;
  });
  if (kind === "dynamic" || kind === "character") {
    const mass = kind === "dynamic" ? world.get(entity, RigidBody).mass : CHARACTER_MASS;
    const volume = colliders.reduce((sum, collider) => sum + collider.volume(), 0);
    for (const collider of colliders) collider.setDensity(mass / volume);
    body!.recomputeMassPropertiesFromColliders();
  }
  const record = {
    entity,
    kind,
    pose,
    inputs,
    handle: body?.handle,
    colliders: colliders.map(({ handle }) => handle),
    parts: parts.map((part) => part.entity),
    reach: Math.max(0, ...shapes.map(({ reach }) => reach)),
    synced: body ? motionOf(world, entity) : [],
  };
  putRecord(space, record);
  for (const part of record.parts) space.owners.set(part, entity);
  return record;
}

export function putRecord(space: Space, record: BodyRecord): void {
  space.bodies.set(record.entity, record);
  if (record.handle !== undefined) space.byBody.set(record.handle, record);
}

export function removeBody(space: Space, { entity, handle, colliders, parts }: BodyRecord): void {
  const { simulation } = space;
  if (handle === undefined) for (const each of colliders) simulation.removeCollider(simulation.getCollider(each), true);
  else simulation.removeRigidBody(simulation.getRigidBody(handle));
  for (const each of colliders) space.byCollider.delete(each);
  for (const part of parts) if (space.owners.get(part) === entity) space.owners.delete(part);
  for (const each of [entity, ...parts]) space.tilesTouched.delete(each);
  space.bodies.delete(entity);
  space.byBody.delete(handle!);
}
