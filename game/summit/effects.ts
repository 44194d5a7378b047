// Sounds, and things that last a moment.

import { playSound, Sound, spawn, type System, type World } from "ridgeline";
import { Expires } from "./components.ts";

export function sound(world: World, name: string, rate = 1): void {
  const entity = world.entity(`sounds/${name}`);
  world.set(entity, Sound, { rate });
  playSound(world, entity);
}

export function burst(world: World, kind: "dust" | "sparks", position: ArrayLike<number>, size: number): void {
  const { time } = world.clock;
  spawn(world, {
    Transform: { position, scale: [size, size, size] },
    Emitter: { kind, burst: true, start: time, seed: Math.round(60 * time) },
    Expires: { at: time + 2 },
  });
}

export const expiry: System = {
  step(world) {
    for (const entity of world.query(Expires))
      if (world.clock.time > world.get(entity, Expires).at) world.remove(entity);
  },
};
