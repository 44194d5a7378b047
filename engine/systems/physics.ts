// Fetches the physics for a level that uses it, and runs it in the fixed step.

import { Character } from "../components/character.ts";
import { Collider } from "../components/collider.ts";
import { Physics } from "../components/physics.ts";
import { RigidBody } from "../components/rigid-body.ts";
import type { Component } from "../core/component.ts";
import { perWorld, type World } from "../core/world.ts";
import { templateValues } from "../level/prefab.ts";
import { loadPhysics, physicsOf } from "../physics/queries.ts";
import { rollbackOf } from "../timestep/rollback.ts";
import { scatterSystem } from "./scatter.ts";

const COMPONENTS = [Collider, RigidBody, Character, Physics];

/** A rule may spawn a template in any step. */
const templatesUsePhysics = perWorld((world) => COMPONENTS.some((type) => templateValues(world, type).length > 0));

export function requestPhysics(world: World): void {
  const physics = physicsOf(world);
  if (!physics.code && (templatesUsePhysics(world) || COMPONENTS.some((type) => world.query(type).length > 0)))
    physics.code = world.assets.module(loadPhysics);
}

export function beginPhysicsSystem(world: World): void {
  const { code } = physicsOf(world);
  if (!code) return;
  // Copies can be solid, so they must not wait for a frame.
  scatterSystem(world);
  code.beginStep(world);
}

export function physicsSystem(world: World, seconds: number): void {
  const { code } = physicsOf(world);
  const wasAdded = (type: Component) => world.query(type).some((entity) => rollbackOf(world).wasChanged(entity, type));
  // Physics would start whenever its download ended, which no replay could repeat.
  if (!code && COMPONENTS.some(wasAdded))
    throw new Error('A rule added physics to a level that has none. Put { "Physics": {} } among its entities.');
  code?.physicsSystem(world, seconds);
}
