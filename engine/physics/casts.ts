// Ray and shape casts. They change nothing in the simulation, so a frame may cast as freely as a step.

import { Ball, Capsule, Cuboid, Ray, type Collider, type Shape } from "@dimforge/rapier3d-deterministic-compat";
import { vec3 } from "gl-matrix";
import { toVec3, type Vec3 } from "../core/fields.ts";
import { quaternionOf } from "../core/quaternion.ts";
import type { Entity } from "../core/store.ts";
import type { Ground } from "../terrain/ground.ts";
import { entityOf } from "./impacts.ts";
import { fromXyz, NO_ROTATION, rotate, xyz, xyzw } from "./pose.ts";
import type { Space } from "./space.ts";
import { cellsNear, heightfieldOf } from "./terrain-tiles.ts";

export interface Hit {
  entity: Entity;
  /** The point of contact, on the surface that was hit. */
  position: Vec3;
  normal: Vec3;
  /** How far the ray or the shape went. */
  distance: number;
}

/** A sphere, an upright capsule, or a box with a pitch, yaw and roll. */
export type CastShape = { radius: number; height?: number } | { size: Vec3; rotation?: Vec3 };

/** A path, and what may stop it. `direction` is a unit vector. */
export interface Cast {
  origin: Readonly<vec3>;
  direction: Readonly<vec3>;
  distance: number;
  accepts(this: void, entity: Entity): boolean;
}

type GroundCast = (ground: Ground, limit: number) => Omit<Hit, "entity"> | undefined;

/** Rapier's numbers have 32 bits. */
const limitOf = ({ distance }: Cast) => Math.min(distance, 1e9);
/** A shape is swept over a terrain in segments of this many cells. */
const SEGMENT_CELLS = 16;
const STILL = xyz([0, 0, 0]);

/** Tiles are left out, since they cover only the ground near bodies. */
const objectFilter =
  (space: Space, { accepts }: Cast) =>
  (collider: Collider) => {
    const entity = entityOf(space, collider.handle)!;
    return !space.terrains.has(entity) && accepts(entity);
  };

const ANY = [undefined, undefined, undefined, undefined] as const;

/** The hit on an object, unless a terrain is nearer. */
function nearest(space: Space, cast: Cast, hit: Hit | null, castAt: GroundCast): Hit | undefined {
  for (const [entity, { ground }] of space.terrains) {
    const onGround = cast.accepts(entity) && castAt(ground, hit?.distance ?? limitOf(cast));
    if (onGround) hit = { entity, ...onGround };
  }
  return hit ?? undefined;
}

export function castRay(space: Space, cast: Cast): Hit | undefined {
  const { origin, direction } = cast;
  const ray = new Ray(xyz(origin), xyz(direction));
  const found = space.simulation.castRayAndGetNormal(ray, limitOf(cast), true, ...ANY, objectFilter(space, cast));
  const hit = found && {
    entity: entityOf(space, found.collider.handle)!,
    position: toVec3(vec3.scaleAndAdd([], origin, direction, found.timeOfImpact)),
    normal: fromXyz(found.normal),
    distance: found.timeOfImpact,
  };
  return nearest(space, cast, hit, (ground, limit) => ground.raycast(toVec3(origin), toVec3(direction), limit));
}

interface Swept {
  shape: Shape;
  rotation: ReturnType<typeof xyzw>;
  /** The radius of a sphere around it. */
  reach: number;
}

export function sweptShape(shape: CastShape): Swept {
  if ("size" in shape) {
    const half = vec3.scale([], shape.size, 0.5);
    const rotation = xyzw(quaternionOf(shape.rotation ?? [0, 0, 0]));
    return { shape: new Cuboid(half[0], half[1], half[2]), rotation, reach: vec3.length(half) };
  }
  const { radius, height = 0 } = shape;
  const shaft = height / 2 - radius;
  if (shaft <= 0) return { shape: new Ball(radius), rotation: NO_ROTATION, reach: radius };
  return { shape: new Capsule(shaft, radius), rotation: NO_ROTATION, reach: height / 2 };
}

/** Sweeps over a heightfield made for each segment of the path in turn. */
function sweepGround(ground: Ground, { shape, rotation, reach }: Swept, cast: Cast, limit: number) {
  const { origin, direction } = cast;
  const { toWorld: m } = ground;
  const cell = Math.min(vec3.length([m[0], m[1], m[2]]), vec3.length([m[8], m[9], m[10]]));
  const [near, far] = ground.clip(origin, direction, limit, reach) ?? [1, 0];
  const stride = Math.max(SEGMENT_CELLS * cell, reach);
  for (let from = near; from <= far; from += stride) {
    const length = Math.min(stride, limit - from);
    const start = vec3.scaleAndAdd([], origin, direction, from);
    const cells = cellsNear(ground, vec3.scaleAndAdd([], start, direction, length / 2), length / 2 + reach);
    if (!cells) continue;
    const field = heightfieldOf(ground, cells);
    // prettier-ignore
    const found = field.shape.castShape(field.translation, field.rotation, STILL, shape, xyz(start), rotation,
      xyz(direction), 0, length, false);
    if (!found) continue;
    const [point, normal] = [found.witness1, found.normal1].map((local) => rotate(local, field.rotation));
    const position = toVec3(vec3.add(point, point, fromXyz(field.translation)));
    return { position, normal: toVec3(normal), distance: from + found.time_of_impact };
  }
  return undefined;
}

/** What the shape overlaps at the start stops it only if it is moving further in. */
export function castShape(space: Space, swept: Swept, cast: Cast): Hit | undefined {
  const { origin, direction } = cast;
  // prettier-ignore
  const found = space.simulation.castShape(xyz(origin), swept.rotation, xyz(direction), swept.shape, 0, limitOf(cast),
    false, ...ANY, objectFilter(space, cast));
  const hit = found && {
    entity: entityOf(space, found.collider.handle)!,
    position: fromXyz(found.witness1),
    normal: fromXyz(found.normal1),
    distance: found.time_of_impact,
  };
  return nearest(space, cast, hit, (ground, limit) => sweepGround(ground, swept, cast, limit));
}

/** The ways out of the objects that a shape overlaps: a unit normal, and how far along it. */
export function overlaps(space: Space, { shape, rotation }: Swept, cast: Cast): Hit[] {
  const near: Collider[] = [];
  const at = xyz(cast.origin);
  const keep = (collider: Collider) => near.push(collider) > 0;
  space.simulation.intersectionsWithShape(at, rotation, shape, keep, ...ANY, objectFilter(space, cast));
  return near.flatMap((collider) => {
    const contact = collider.contactShape(shape, at, rotation, 0);
    if (!contact) return [];
    const [position, normal] = [fromXyz(contact.point1), fromXyz(contact.normal1)];
    return { entity: entityOf(space, collider.handle)!, position, normal, distance: -contact.distance };
  });
}
