// A world is a bitECS world, so bitECS's own functions and plain components work on it.

import { addComponent, addEntity, query, set } from "bitecs";
import { Material, Mesh, Transform, type Game, type System, type World } from "ridgeline";

const MOONS = 2000;

/** A plain component: arrays indexed by entity. It is not saved or undone by a seek, so it holds only constants. */
const Orbit = { radius: [] as number[], phase: [] as number[] };

function addMoons(world: World): void {
  for (let i = 0; i < MOONS; i++) {
    const moon = addEntity(world);
    addComponent(world, moon, Transform);
    addComponent(world, moon, set(Mesh, { shape: "box", size: 0.06 }));
    addComponent(world, moon, set(Material, { color: "#cfd8e3" }));
    addComponent(world, moon, Orbit);
    Orbit.radius[moon] = 2 + (3 * i) / MOONS;
    Orbit.phase[moon] = 2.4 * i;
  }
}

/** A function of the clock alone, so any moment can be drawn in any order. */
const orbiting: System = {
  frame(world) {
    if (query(world, [Orbit]).length === 0) addMoons(world);
    const { position } = world.arrays(Transform);
    const moons = query(world, [Orbit, Transform]);
    for (const moon of moons) {
      const radius = Orbit.radius[moon];
      const angle = Orbit.phase[moon] + (3 * world.clock.time) / radius ** 1.5;
      position[3 * moon] = radius * Math.cos(angle);
      position[3 * moon + 2] = radius * Math.sin(angle);
    }
    world.touch(moons, Transform);
  },
};

export const game: Game = { systems: [orbiting] };
