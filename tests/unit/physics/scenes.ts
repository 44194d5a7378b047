import * as api from "ridgeline";

export const floor = { name: "floor", Transform: { position: [0, -0.5, 0] }, Collider: { size: [200, 1, 200] } };

/** A fixed box, given the height of its top. */
export const block = (name, x, top, [width, depth] = [2, 4], more = {}) => ({
  name,
  Transform: { position: [x, top / 2, 0], scale: [width, top, depth] },
  Mesh: {},
  Collider: {},
  ...more,
});

export const hills = (side, height = (x, z) => 3 * Math.sin(x / 7) * Math.cos(z / 5) + ((x * 7 + z * 13) % 5) / 8) =>
  api.heightfieldFrom(
    side,
    side,
    new Float32Array(side * side).map((_, i) => height(i % side, Math.floor(i / side))),
  );

export const land = (size, relief) => ({
  name: "land",
  Mesh: { shape: "terrain", source: "hills", size, relief },
  Collider: {},
});

/** Rules are given the step's number. */
export async function start(entities, { step, data, components, ...level } = {}) {
  const systems = step ? [{ step: (world) => step(world, Math.round(world.clock.time * 60)) }] : [];
  const run = await api.createSimulation({ entities, ...level }, { systems, data, components });
  const id = (name) => run.world.entity(name);
  return { ...run, id, at: (name) => run.get(`${name}.Transform.position`) };
}
