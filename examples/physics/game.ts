// Rigid bodies, an impulse, and contact events: a click throws a ball, and the crates that it hits turn red.

import { applyImpulse, collisions, component, Material, pointerRay, pressed, RigidBody, spawn } from "ridgeline";
import type { Game, System } from "ridgeline";

const Ball = component("Ball", "Something thrown.", {});
const [MOMENTUM, MOST_BALLS] = [240, 20];

const throwing: System = {
  step(world) {
    if (!pressed(world, "throw")) return;
    const { origin, direction } = pointerRay(world);
    const ball = spawn(world, { template: "ball", Transform: { position: origin } });
    applyImpulse(
      world,
      ball,
      direction.map((along) => along * MOMENTUM),
    );
    for (const old of world.query(Ball).slice(0, -MOST_BALLS)) world.remove(old);
  },
};

const painting: System = {
  step(world) {
    for (const ball of world.query(Ball))
      for (const { other } of collisions(world, ball))
        if (world.has(other, RigidBody)) world.set(other, Material, { color: "#e8391a" });
  },
};

export const game: Game = { components: [Ball], systems: [throwing, painting] };
