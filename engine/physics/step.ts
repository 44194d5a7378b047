// One step of physics. This is the entry to the code that imports Rapier, which only levels with physics download.

import { EventQueue, init } from "@dimforge/rapier3d-deterministic-compat";
import { Not } from "bitecs";
import { vec3 } from "gl-matrix";
import { Character } from "../components/character.ts";
import { RigidBody } from "../components/rigid-body.ts";
import { Transform } from "../components/transform.ts";
import { Velocity } from "../components/velocity.ts";
import { toVec3 } from "../core/fields.ts";
import { NO_ENTITY, perWorld, type World } from "../core/world.ts";
import { stepStateOf } from "../timestep/state.ts";
import { moveCharacter } from "./character.ts";
import { collectImpacts } from "./impacts.ts";
import { gravityOf, impulsesOf } from "./impulses.ts";
import { fromXyz, poseOf, xyz } from "./pose.ts";
import { createSpace, runOf, stepSimulation, type Space } from "./space.ts";
import { hasChanges, pullMotion, pushChanges } from "./sync.ts";
import { addTilesNear, removeTilesExcept } from "./terrain-tiles.ts";

export { castRay, castShape, sweptShape } from "./casts.ts";
export { collisionsIn, touchingIn } from "./impacts.ts";
export { init };

/** Tiles that no body is near are dropped this often. */
const STEPS_BETWEEN_SWEEPS = 120;

const eventsOf = perWorld(() => new EventQueue(false));

function coverTerrain(world: World, space: Space, seconds: number): void {
  if (space.terrains.size === 0) return;
  const needed = stepStateOf(world).steps % STEPS_BETWEEN_SWEEPS === 0 ? new Set<number>() : undefined;
  const { position } = world.arrays(Transform);
  const { linear } = world.arrays(Velocity);
  const at = [0, 0, 0];
  for (const entity of world.query(RigidBody)) {
    let speed = 0;
    for (let axis = 0; axis < 3; axis++) {
      at[axis] = position[3 * entity + axis];
      speed += Math.abs(linear[3 * entity + axis]);
    }
    // Twice over, for the speed that a collision may add.
    const reach = 2 * (space.bodies.get(entity)!.reach + speed * seconds);
    addTilesNear(space, world.parents[entity] === NO_ENTITY ? at : poseOf(world, entity).position, reach, needed);
  }
  if (needed) removeTilesExcept(space, needed);
}

function applyImpulses(world: World, space: Space): void {
  for (const { entity, impulse, at } of impulsesOf(world).splice(0)) {
    const { kind, handle } = space.bodies.get(entity) ?? {};
    if (kind !== "dynamic" && kind !== "character") continue;
    const body = space.simulation.getRigidBody(handle!);
    const before = fromXyz(body.linvel());
    if (at) body.applyImpulseAtPoint(xyz(impulse), xyz(at), true);
    else body.applyImpulse(xyz(impulse), true);
    const gained = vec3.subtract([], fromXyz(body.linvel()), before);
    world.set(entity, Velocity, { linear: toVec3(vec3.add(gained, gained, world.get(entity, Velocity).linear)) });
  }
}

/** The run's physics. Before the first step it is built afresh whenever something has changed. */
export function spaceOf(world: World): Space {
  const run = runOf(world);
  if (run.space && !(stepStateOf(world).steps === 0 && hasChanges(world))) return run.space;
  run.space?.simulation.free();
  const space = (run.space = createSpace());
  pushChanges(world, space);
  // A step of no time fills the tree that casts search.
  eventsOf(world).clear();
  stepSimulation(space.simulation, 0, eventsOf(world));
  return space;
}

/** Runs before the rules, so that the first step starts from the same state however it was reached. */
export function beginStep(world: World): void {
  if (stepStateOf(world).steps !== 1) return;
  runOf(world).space?.simulation.free();
  runOf(world).space = undefined;
  spaceOf(world);
}

export function physicsSystem(world: World, seconds: number): void {
  const space = spaceOf(world);
  const { simulation } = space;
  const gravity = gravityOf(world);
  const hasGravityChanged = gravity.some((along, axis) => Math.fround(along) !== fromXyz(simulation.gravity)[axis]);
  if (hasGravityChanged) simulation.forEachRigidBody((body) => body.wakeUp());
  simulation.gravity = xyz(gravity.map(Math.fround));
  for (const type of [RigidBody, Character])
    for (const entity of world.query(type, Not(Velocity))) world.add(entity, Velocity);

  pushChanges(world, space);
  applyImpulses(world, space);
  coverTerrain(world, space, seconds);
  stepSimulation(simulation, seconds, eventsOf(world));
  collectImpacts(space, eventsOf(world));
  pullMotion(world, space);
  const characters = world.query(Character);
  for (const entity of characters) moveCharacter(world, space, entity, seconds);
  if (characters.length > 0) simulation.propagateModifiedBodyPositionsToColliders();
}
