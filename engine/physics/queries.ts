// What rules and frames can ask of the physics. This file does not import Rapier, so any game can afford it.

import { vec3 } from "gl-matrix";
import { descendsFrom } from "../core/hierarchy.ts";
import type { Entity } from "../core/store.ts";
import { perWorld, type World } from "../core/world.ts";
import type { Cast, CastShape, Hit } from "./casts.ts";
import type { Collision } from "./impacts.ts";
import { checkedVector } from "./impulses.ts";

export type { CastShape, Collision, Hit };

export const loadPhysics = async () => {
  const physics = await import("./step.ts");
  await physics.init();
  return physics;
};

/** The code is set once the level has asked for it and it has arrived. */
export const physicsOf = perWorld((): { code?: Awaited<ReturnType<typeof loadPhysics>> } => ({}));

export interface CastOptions {
  /** How far to look. There is no limit by default. */
  distance?: number;
  /** An entity to pass through along with its descendants, or a test for such entities. */
  ignore?: Entity | ((entity: Entity) => boolean);
}

type Vector = ArrayLike<number>;

function castOf(world: World, origin: Vector, direction: Vector, { distance = Infinity, ignore }: CastOptions): Cast {
  const along = checkedVector("direction", direction);
  if (vec3.length(along) === 0) throw new RangeError("A cast needs a direction, not [0, 0, 0].");
  if (!(distance >= 0)) throw new RangeError(`A cast's distance is 0 or more, not ${distance}.`);
  const isIgnored = typeof ignore === "number" ? (entity: Entity) => descendsFrom(world, entity, ignore) : ignore;
  const accepts = (entity: Entity) => world.exists(entity) && !isIgnored?.(entity);
  return { origin: checkedVector("origin", origin), direction: vec3.normalize([], along), distance, accepts };
}

/** The first Collider or Character along a ray, as they were after the last step. */
export function raycast(world: World, origin: Vector, direction: Vector, options: CastOptions = {}): Hit | undefined {
  const [{ code }, cast] = [physicsOf(world), castOf(world, origin, direction, options)];
  return code?.castRay(code.spaceOf(world), cast);
}

/** Like `raycast`, for a sphere, capsule or box whose middle starts at `origin`. */
export function shapeCast(
  world: World,
  shape: CastShape,
  origin: Vector,
  direction: Vector,
  options: CastOptions = {},
): Hit | undefined {
  const sizes = "size" in shape ? checkedVector("size", shape.size) : [shape.radius, shape.height ?? 1];
  if (!sizes.every((size) => size > 0 && size < Infinity))
    throw new RangeError("A shape to cast has a `radius` and perhaps a `height`, or a `size`, all above 0.");
  const [{ code }, cast] = [physicsOf(world), castOf(world, origin, direction, options)];
  return code?.castShape(code.spaceOf(world), code.sweptShape(shape), cast);
}

/** The contacts that began in the last step: all of them, or those of one entity, which is then each one's `entity`. */
export function collisions(world: World, entity?: Entity): Collision[] {
  const { code } = physicsOf(world);
  return code?.collisionsIn(code.spaceOf(world), entity) ?? [];
}

/** What an entity was in contact with after the last step. */
export function touching(world: World, entity: Entity): Entity[] {
  const { code } = physicsOf(world);
  return code?.touchingIn(code.spaceOf(world), entity).filter((other) => world.exists(other)) ?? [];
}
