// Throwing flints. One flies where the camera looks, or in an arc to a beacon that the walker roughly faces.

import { vec3 } from "gl-matrix";
import { collisions, facing, heading, Physics, pressed, spawn, Transform, turnBetween, worldPosition } from "ridgeline";
import type { Entity, System, World } from "ridgeline";
import { Beacon, Climb, Stone, Walker } from "./components.ts";
import { burst, sound } from "./effects.ts";

export const THROW_SECONDS = 0.5;
const [SPEED, LOFT] = [20, 18];
/** How near a beacon must be for a throw to seek it, in metres and in degrees. */
const [RANGE, CONE] = [26, 16];

/** The unlit beacon that a throw would be aimed at. */
export function throwTarget(world: World): Entity | undefined {
  const eye = world.entity("walker/eye");
  return world.query(Beacon).find((beacon) => {
    const { by, lit } = world.get(beacon, Beacon);
    const [x, y, z] = vec3.subtract([], worldPosition(world, beacon), worldPosition(world, eye));
    const turn = turnBetween(world.get(eye, Transform).rotation[1], facing(x, y, z)[1]);
    return by === "stone" && !lit && vec3.length([x, y, z]) < RANGE && Math.abs(turn) < CONE;
  });
}

/** The velocity that carries a stone to where the target is now. A moving one takes timing. */
function lob(world: World, from: vec3, target: Entity): vec3 {
  const offset = vec3.subtract([], worldPosition(world, target), from);
  const seconds = 0.35 + vec3.length(offset) / 30;
  const { gravity } = world.get(world.query(Physics)[0], Physics);
  return vec3.scaleAndAdd([], vec3.scale([], offset, 1 / seconds), gravity, -seconds / 2);
}

function release(world: World): void {
  const eye = world.entity("walker/eye");
  const [pitch, yaw] = world.get(eye, Transform).rotation;
  const position = vec3.scaleAndAdd([], worldPosition(world, eye), heading(10, yaw - 20), 0.7);
  const target = throwTarget(world);
  const linear = target ? lob(world, position, target) : vec3.scale([], heading(pitch + LOFT, yaw), SPEED);
  spawn(world, {
    template: "stone",
    Transform: { position },
    Velocity: { linear, angular: [500, 0, 200] },
    Expires: { at: world.clock.time + 6 },
  });
  sound(world, "throw");
}

export const throwing: System = {
  step(world, seconds) {
    const [walker, { time }] = [world.entity("walker"), world.clock];
    const since = time - world.get(walker, Walker).threwAt;
    const isFree = since >= THROW_SECONDS && world.get(walker, Climb).phase === "climbing";
    if (isFree && pressed(world, "throw")) world.set(walker, Walker, { threwAt: time });
    if (Math.abs(since - THROW_SECONDS / 2) < seconds / 2) release(world);

    for (const stone of world.query(Stone)) {
      const hit = collisions(world, stone).find(({ speed }) => speed > 5);
      if (!hit) continue;
      sound(world, "clack", 0.7 + hit.speed / 40);
      burst(world, "sparks", hit.position, 0.4);
    }
  },
};
