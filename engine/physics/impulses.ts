// How rules set things moving.

import { Character } from "../components/character.ts";
import { Physics } from "../components/physics.ts";
import { RigidBody } from "../components/rigid-body.ts";
import { Velocity } from "../components/velocity.ts";
import { toVec3, type Vec3 } from "../core/fields.ts";
import type { Entity } from "../core/store.ts";
import { NO_ENTITY, type World } from "../core/world.ts";
import { perRun } from "../timestep/state.ts";

/** They wait for the physics step, so that a body can be spawned and thrown at once. */
export const impulsesOf = perRun((): { entity: Entity; impulse: Vec3; at?: Vec3 }[] => []);

export function checkedVector(name: string, vector: ArrayLike<number>): Vec3 {
  if (vector?.length === 3 && Array.from(vector).every(Number.isFinite)) return toVec3(vector);
  throw new RangeError(`The ${name} must be three finite numbers.`);
}

/** Adds momentum, in kg m/s, to a RigidBody or Character. At a point of the world it also spins a RigidBody. */
export function applyImpulse(world: World, entity: Entity, impulse: ArrayLike<number>, at?: ArrayLike<number>): void {
  if (!world.has(entity, RigidBody) && !world.has(entity, Character))
    throw new Error(`"${world.nameOf(entity)}" has no RigidBody or Character for an impulse to move.`);
  impulsesOf(world).push({ entity, impulse: checkedVector("impulse", impulse), at: at && checkedVector("point", at) });
}

export const gravityOf = (world: World): Vec3 => world.get(world.query(Physics)[0] ?? NO_ENTITY, Physics).gravity;

/** Gives a Character the upward speed that reaches that height. Check `grounded` first, unless it may jump in the air. */
export function jump(world: World, entity: Entity, height: number): void {
  if (!(height >= 0)) throw new RangeError(`A jump's height is 0 or more, not ${height}.`);
  const [x, , z] = world.get(entity, Velocity).linear;
  world.set(entity, Velocity, { linear: [x, Math.sqrt(2 * Math.abs(gravityOf(world)[1]) * height), z] });
}
