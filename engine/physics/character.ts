// The character controller: a floating capsule. The capsule starts at step height and slides along what it meets,
// while a probe below it holds the feet on the ground. Steps and slopes then need no special case.

import { vec3 } from "gl-matrix";
import { Character } from "../components/character.ts";
import { Transform } from "../components/transform.ts";
import { Velocity } from "../components/velocity.ts";
import { toVec3 } from "../core/fields.ts";
import type { Entity } from "../core/store.ts";
import { cos } from "../core/trig.ts";
import type { World } from "../core/world.ts";
import { motionOf } from "./bodies.ts";
import { castRay, castShape, overlaps, sweptShape, type Cast, type Hit } from "./casts.ts";
import { fromXyz, parentPoseOf, poseOf, toLocal, toWorld, xyz } from "./pose.ts";
import type { CharacterRecord, Space } from "./space.ts";
import { surfaceHeightAt } from "./terrain-tiles.ts";

/** The gap that the capsule keeps, and the radius of the probe that finds a ledge, in radii. */
const [SKIN, FOOT] = [0.04, 0.8];
const SLIDES = 4;
/** How fast the feet catch up with a step, in heights a second. */
const STEP_RATE = 3;
const DOWN = [0, -1, 0] as const;

const above = (point: Readonly<vec3>, height: number): vec3 => [point[0], point[1] + height, point[2]];
const horizontal = (vector: Readonly<vec3>): vec3 => [vector[0], 0, vector[2]];

/** Removes the part of a vector that goes into a surface. */
function clip(vector: vec3, normal: Readonly<vec3>): void {
  vec3.scaleAndAdd(vector, vector, normal, -Math.min(0, vec3.dot(vector, normal)));
}

/** One character's shapes, and its casts against everything else. */
function colliderOf(world: World, space: Space, entity: Entity) {
  const values = world.get(entity, Character);
  const step = Math.min(values.step, values.height / 2);
  const length = values.height - step;
  const radius = Math.min(values.radius, length / 2);
  const [capsule, foot] = [sweptShape({ radius, height: length }), sweptShape({ radius: FOOT * radius })];
  const accepts = (other: Entity) => other !== entity;
  const leastUp = cos(values.slope) - 1e-4;
  const path = (origin: vec3, direction: Cast["direction"], distance: number): Cast => ({
    origin,
    direction,
    distance,
    accepts,
  });
  return {
    step,
    skin: SKIN * radius,
    isWalkable: ({ normal }: Hit) => normal[1] >= leastUp,
    overlaps: (feet: vec3) => overlaps(space, capsule, path(above(feet, step + length / 2), DOWN, 0)),
    sweep: (feet: vec3, direction: vec3, distance: number) =>
      castShape(space, capsule, path(above(feet, step + length / 2), direction, distance)),
    /** The surface straight under the middle, down to `depth` below the feet. */
    floor: (feet: vec3, depth: number) => castRay(space, path(above(feet, step + radius), DOWN, step + radius + depth)),
    /** An edge under any part of the feet. */
    ledge: (feet: vec3, depth: number) =>
      castShape(space, foot, path(above(feet, step + radius), DOWN, step + radius + depth)),
  };
}

type CharacterCollider = ReturnType<typeof colliderOf>;

/** Moves the feet, sliding along what the capsule meets. That also takes away the velocity into it. */
function slide(collider: CharacterCollider, feet: vec3, motion: vec3, velocity: vec3, hits: Hit[]): void {
  const normals: vec3[] = [];
  for (let i = 0; i < SLIDES; i++) {
    const distance = vec3.length(motion);
    if (distance < 1e-6) return;
    const direction = vec3.scale([], motion, 1 / distance);
    const hit = collider.sweep(feet, direction, distance + collider.skin);
    const free = hit ? Math.max(0, hit.distance - collider.skin) : distance;
    vec3.scaleAndAdd(feet, feet, direction, free);
    if (!hit) return;
    hits.push(hit);
    // Moving sideways never climbs or ducks: that is left to the feet.
    const isSideways = direction[1] === 0 && Math.abs(hit.normal[1]) < 0.999;
    const normal = isSideways ? vec3.normalize([], horizontal(hit.normal)) : [...hit.normal];
    vec3.scale(motion, direction, distance - free);
    clip(motion, normal);
    clip(velocity, normal);
    if (normals.some((earlier) => vec3.dot(motion, earlier) < -1e-6)) return;
    normals.push(normal);
    // A little way out, so that the next cast does not graze the same surface.
    vec3.scaleAndAdd(motion, motion, normal, 0.01 * collider.skin);
  }
}

/** What the feet rest on, if it is within `depth` below them. */
function findSupport(collider: CharacterCollider, feet: vec3, depth: number): Hit | undefined {
  const floor = collider.floor(feet, depth);
  // A ray that starts inside something has no normal.
  if (floor && floor.distance > 0 && collider.isWalkable(floor)) return floor;
  const edge = collider.ledge(feet, depth);
  if (edge && edge.position[1] >= feet[1] - depth && edge.position[1] <= feet[1] + collider.step) {
    // A cast's normal at an edge leans toward the foot, so ask the surface just beyond it.
    const inward = vec3.normalize([], horizontal(vec3.subtract([], edge.position, feet)));
    const top = collider.floor(vec3.scaleAndAdd([], edge.position, inward, collider.skin), collider.skin);
    if (top && top.distance > 0 && collider.isWalkable(top)) return { ...edge, normal: top.normal };
  }
  return floor && floor.distance > 0 ? floor : undefined;
}

/** Speeds a loose body toward the pace of the character, with no more than its strength, and keeps up with it. */
function push(space: Space, hit: Hit, wanted: Readonly<vec3>, velocity: vec3, mostImpulse: number): void {
  const { kind, handle } = space.bodies.get(hit.entity) ?? {};
  if (kind !== "dynamic") return;
  const body = space.simulation.getRigidBody(handle!);
  const direction = vec3.normalize([], horizontal(vec3.negate([], hit.normal)));
  // Halfway to the way that it walks, so that a round thing can be steered.
  vec3.normalize(direction, vec3.add(direction, direction, vec3.normalize([], horizontal(wanted))));
  const pace = vec3.dot(wanted, direction);
  const speed = vec3.dot(fromXyz(body.linvel()), direction);
  const gain = Math.max(0, Math.min(pace - speed, mostImpulse / body.mass()));
  if (gain > 0) body.applyImpulse(xyz(vec3.scale([], direction, gain * body.mass())), true);
  const lag = Math.min(pace, speed + gain) - vec3.dot(velocity, direction);
  if (lag > 0) vec3.scaleAndAdd(velocity, velocity, direction, lag);
}

function accelerate(velocity: vec3, wanted: Readonly<vec3>, most: number): void {
  const change = horizontal(vec3.subtract([], wanted, velocity));
  const needed = vec3.length(change);
  vec3.scaleAndAdd(velocity, velocity, change, needed > most ? most / needed : 1);
}

/** Takes the feet out of a terrain, and the capsule out of anything that has moved into it. */
function depenetrate(space: Space, collider: CharacterCollider, feet: vec3, hits: Hit[]): void {
  const height = surfaceHeightAt(space, feet);
  if (height > feet[1] + collider.step) feet[1] = height;
  for (const hit of collider.overlaps(feet)) {
    slide(collider, feet, vec3.scale([], hit.normal, hit.distance + collider.skin), [0, 0, 0], []);
    hits.push(hit);
  }
}

/** Moves with what it stood on, and returns that thing's velocity. */
function followSupport(world: World, feet: vec3, record: CharacterRecord, seconds: number): vec3 {
  const { support, drift } = record;
  if (!support) return drift;
  if (!world.exists(support.entity)) return [0, 0, 0];
  const carried = vec3.subtract([], toWorld(poseOf(world, support.entity), support.local), support.position);
  // Further than this, it has jumped and not slid.
  if (vec3.length(carried) > 100 * seconds) return [0, 0, 0];
  feet[1] += carried[1];
  return vec3.scale([], horizontal(carried), 1 / seconds);
}

export function moveCharacter(world: World, space: Space, entity: Entity, seconds: number): void {
  const { move, acceleration, strength, height } = world.get(entity, Character);
  const collider = colliderOf(world, space, entity);
  const before = space.characters.get(entity) ?? { drift: [0, 0, 0], touching: [] };
  const feet = poseOf(world, entity).position;
  const velocity: vec3 = [...world.get(entity, Velocity).linear];
  const wasGrounded = !!before.support && velocity[1] <= 0;
  const hits: Hit[] = [];

  const drift = followSupport(world, feet, before, seconds);
  depenetrate(space, collider, feet, hits);
  accelerate(velocity, move, acceleration[wasGrounded ? 0 : 1] * seconds);
  const fall = space.simulation.gravity.y * seconds;
  const rise = wasGrounded ? 0 : (velocity[1] + fall / 2) * seconds;
  velocity[1] = wasGrounded ? 0 : velocity[1] + fall;
  const arriving = toVec3(velocity);

  const motion = vec3.scale([], horizontal(vec3.add([], velocity, drift)), seconds);
  const stride = vec3.length(motion);
  // Ground that is too steep to stand on is a wall.
  const ahead = stride > 0 ? collider.floor(vec3.add([], feet, motion), 0) : undefined;
  if (ahead && ahead.distance > 0 && !collider.isWalkable(ahead)) {
    const outward = vec3.normalize([], horizontal(ahead.normal));
    for (const vector of [motion, velocity]) clip(vector, outward);
  }
  slide(collider, feet, motion, velocity, hits);
  for (const hit of hits) push(space, hit, move, velocity, (strength * seconds) / hits.length);

  // Falling, the feet stop at the ground. Walking, they follow it down.
  const depth = wasGrounded ? collider.step + 2 * stride : Math.max(0, -rise);
  const found = findSupport(collider, feet, depth);
  const isWalkable = !!found && collider.isWalkable(found);
  const grounded = isWalkable && (wasGrounded || rise <= 0);
  const gap = found ? found.position[1] - feet[1] : -Infinity;
  if (grounded) {
    const most = wasGrounded || gap > 0 ? STEP_RATE * height * seconds + 2 * stride : Infinity;
    slide(collider, feet, [0, Math.max(-most, Math.min(most, gap)), 0], [0, 0, 0], []);
    velocity[1] = 0;
  } else if (found && gap >= rise) {
    // It is against a slope, and slides down it unless it is rising.
    feet[1] += gap;
    if (!isWalkable) clip(velocity, found.normal);
  } else slide(collider, feet, [0, rise, 0], velocity, hits);
  if (found && (grounded || gap >= rise)) hits.push(found);

  const touching = [...new Set(hits.map((hit) => hit.entity))];
  for (const other of touching) {
    if (before.touching.includes(other) || space.impacts.some(({ entities }) => isPair(entities, entity, other)))
      continue;
    const { position, normal } = hits.find((hit) => hit.entity === other)!;
    const speed = vec3.distance(arriving, world.get(other, Velocity).linear);
    space.impacts.push({ entities: [entity, other], speed, contact: { position: [...position], normal: [...normal] } });
  }
  const support = grounded ? anchor(world, found.entity, feet) : undefined;
  space.characters.set(entity, { support, drift, touching });

  world.set(entity, Transform, { position: toVec3(toLocal(parentPoseOf(world, entity), feet)) });
  world.set(entity, Velocity, { linear: toVec3(velocity) });
  world.set(entity, Character, { grounded });
  const { handle, synced } = space.bodies.get(entity)!;
  const body = space.simulation.getRigidBody(handle!);
  body.setTranslation(xyz(feet), true);
  body.setLinvel(xyz(vec3.add([], velocity, drift)), true);
  synced.splice(0, synced.length, ...motionOf(world, entity));
}

const isPair = (pair: Entity[], a: Entity, b: Entity) => pair.includes(a) && pair.includes(b);

function anchor(world: World, entity: Entity, feet: vec3): CharacterRecord["support"] {
  const pose = poseOf(world, entity);
  const local = toLocal(pose, feet);
  // Mapped back, so that a support that has not moved carries it by exactly nothing.
  return { entity, local, position: toWorld(pose, local) };
}
