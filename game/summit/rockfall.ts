// Rocks that come bounding down a slope, and knock the walker off its feet.

import { vec3 } from "gl-matrix";
import { collisions, random, spawn, Velocity, worldPosition, type System } from "ridgeline";
import { Falling, Rockfall } from "./components.ts";
import { burst, sound } from "./effects.ts";

/** Rocks fall only with the walker this near. */
const RANGE = 65;
const [LIFE_SECONDS, KNOCK_BACK, KNOCK_UP] = [6, 13, 6];

export const rockfall: System = {
  step(world, seconds) {
    const [walker, { time }] = [world.entity("walker"), world.clock];
    for (const source of world.query(Rockfall)) {
      const [{ every, spread }, top] = [world.get(source, Rockfall), worldPosition(world, source)];
      const isDue = Math.round(time / seconds) % Math.round(every / seconds) === 0;
      const way = vec3.subtract([], worldPosition(world, walker), top);
      if (!isDue || way[1] > -3 || vec3.length(way) > RANGE) continue;
      const position = top.map((along, axis) => along + (axis === 1 ? 0 : spread * (random(world) - 0.5)));
      const linear = vec3.scale([], vec3.normalize([], way), 7);
      spawn(world, {
        template: "falling rock",
        Transform: { position },
        Velocity: { linear },
        Expires: { at: time + LIFE_SECONDS },
      });
      burst(world, "dust", position, 2.5);
    }
    for (const rock of world.query(Falling)) {
      for (const { other, position, normal, speed } of collisions(world, rock)) {
        if (speed < 5) continue;
        burst(world, "dust", position, 1.4);
        if (other !== walker) continue;
        const [x, , z] = vec3.normalize([], normal.with(1, 0));
        world.set(walker, Velocity, { linear: [-KNOCK_BACK * x, KNOCK_UP, -KNOCK_BACK * z] });
        sound(world, "crash", 1.3);
      }
    }
  },
};
