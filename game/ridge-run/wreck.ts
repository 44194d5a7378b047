// The pieces that fly off in a crash.

import { random, spawn, Transform, type Entity, type System, type Vec3, type World } from "ridgeline";
import { Race, Shard } from "./components.ts";

const PIECES = 28;
const GRAVITY = 24;

export function shatter(world: World, glider: Entity): void {
  const { position } = world.get(glider, Transform);
  const spread = () => 26 * (random(world) - 0.5);
  for (let piece = 0; piece < PIECES; piece++) {
    spawn(world, {
      template: piece % 3 === 0 ? "shard" : "red shard",
      Transform: { position },
      Shard: { velocity: [spread(), 17 + spread() / 2, spread()] },
    });
  }
}

const moved = (from: Vec3, [x, y, z]: Vec3, by: number): Vec3 => [from[0] + x * by, from[1] + y * by, from[2] + z * by];

export const wreck: System = {
  step(world, seconds) {
    const wrecked = world.query(Race).some((glider) => world.get(glider, Race).phase === "crashed");
    for (const shard of world.query(Shard)) {
      const { position, rotation } = world.get(shard, Transform);
      const { velocity } = world.get(shard, Shard);
      world.set(shard, Shard, { velocity: moved(velocity, [0, -GRAVITY, 0], seconds) });
      world.set(shard, Transform, {
        position: moved(position, velocity, seconds),
        rotation: moved(rotation, velocity, 40 * seconds),
      });
      if (!wrecked) world.remove(shard);
    }
  },
};
