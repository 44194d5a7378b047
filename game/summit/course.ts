// What the walker, the stones and the boulders set off: beacons, embers, plates and loose rocks.

import { vec3 } from "gl-matrix";
import { Animator, collisions, Emitter, entered, Material, Mesh, RigidBody, Sound, teleport } from "ridgeline";
import { Transform, Trigger, Velocity, worldPosition } from "ridgeline";
import type { Entity, System, Vec3, World } from "ridgeline";
import { Beacon, Climb, Ember, Loose, Plate, Stone } from "./components.ts";
import { burst, sound } from "./effects.ts";

/** A boulder this far from its plate has been lost. */
const STRAYED = 30;
/** Embers chime up a pentatonic scale. */
const SCALE = [1, 9 / 8, 5 / 4, 3 / 2, 5 / 3];

export function moveTo(world: World, entity: Entity, position: Vec3): void {
  world.set(entity, Transform, { position });
  world.set(entity, Velocity, Velocity.defaults);
  teleport(world, entity);
}

const startAnimator = (world: World, entity: Entity) => world.set(entity, Animator, { offset: -world.clock.time });

function light(world: World, beacon: Entity, by: Entity): void {
  world.set(beacon, Beacon, { lit: true });
  world.set(beacon, Sound, { volume: 1 });
  for (const part of ["fire", "smoke"])
    world.set(world.entity(`${world.nameOf(beacon)}/${part}`), Emitter, { amount: 1, start: world.clock.time });
  burst(world, "sparks", worldPosition(world, beacon), 2.5);
  sound(world, "ignite");
  if (world.has(by, Climb)) world.set(by, Climb, { camp: world.get(by, Transform).position });
}

function gather(world: World, ember: Entity, walker: Entity): void {
  const { embers } = world.get(walker, Climb);
  world.set(walker, Climb, { embers: embers + 1 });
  world.removeComponent(ember, Trigger);
  world.set(ember, Mesh, { visible: false });
  burst(world, "sparks", worldPosition(world, ember), 0.6);
  sound(world, "chime", SCALE[embers % SCALE.length]);
}

function press(world: World, plate: Entity, boulder: Entity): void {
  world.removeComponent(plate, Trigger);
  world.set(plate, Material, { glow: 3 });
  world.set(boulder, RigidBody, { damping: [12, 12], mass: 5000 });
  startAnimator(world, world.entity(world.get(plate, Plate).raises));
  burst(world, "dust", worldPosition(world, plate), 3);
  sound(world, "rumble");
}

export const course: System = {
  step(world) {
    const walker = world.entity("walker");
    for (const { trigger, body } of entered(world)) {
      const { by, lit } = world.get(trigger, Beacon);
      const isLighter = by === "walker" ? body === walker : world.has(body, Stone);
      if (world.has(trigger, Beacon) && !lit && isLighter) light(world, trigger, body);
      if (world.has(trigger, Ember) && body === walker) gather(world, trigger, walker);
      if (body === world.find(world.get(trigger, Plate).boulder)) press(world, trigger, body);
    }
    for (const plate of world.query(Plate, Trigger)) {
      const { boulder: name, home } = world.get(plate, Plate);
      const boulder = world.entity(name);
      if (vec3.distance(worldPosition(world, boulder), worldPosition(world, plate)) > STRAYED)
        moveTo(world, boulder, home);
    }
    for (const { other, position, normal } of collisions(world, walker)) {
      if (!world.has(other, Loose) || normal[1] < 0.6) continue;
      if (Math.abs(world.clock.time + world.get(other, Animator).offset) < world.get(other, Loose).seconds) continue;
      startAnimator(world, other);
      burst(world, "dust", position, 1.8);
      sound(world, "rumble", 1.8);
    }
  },
};
