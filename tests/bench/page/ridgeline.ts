// Ridgeline's side of each comparison, through its public API.

import { createEngine, heightfieldFrom, Mesh, RADIANS, record, recordBlob, Transform } from "ridgeline";
import {
  AMBIENT,
  BACKGROUND,
  COLOR,
  FILM,
  flightAt,
  FOV,
  HEIGHT,
  OBJ_VIEW,
  SUN,
  SWARM,
  swarmOf,
  TERRAIN,
  WIDTH,
} from "./scenes.ts";

/** Opens a level with the live loop stopped. Loading draws the first frame. */
export async function start(canvas, level, { systems = [], ...options } = {}) {
  const engine = createEngine({ canvas, systems, root: "/site/" });
  engine.hold();
  await engine.load(level, options);
  return {
    engine,
    drawn: true,
    draw: (seconds) => engine.renderAt(seconds),
    load: (level, options) => engine.load(level, options),
    async edit(settings) {
      await engine.apply(settings);
      engine.render();
    },
    probe: (x, y) => engine.probe(x, y),
    export: async (settings) => (await recordBlob(engine, settings)).size,
  };
}

/** A level of those entities, with the shared lights and a camera. */
export const lit = (entities, { position, target }, tracks = []) => ({
  entities: [
    ...entities,
    { name: "sun", Transform: { position: SUN.toward }, Light: { intensity: SUN.intensity } },
    { Light: { kind: "ambient", intensity: AMBIENT } },
    { Transform: { position }, Camera: { fov: FOV, target, background: BACKGROUND }, Animator: { tracks } },
  ],
});

export async function terrain({ canvas, bytes, side, tolerance = Mesh.defaults.tolerance }) {
  const cell = TERRAIN.size / (side - 1);
  const scales = { cellSize: [cell, cell], metresPerUnit: TERRAIN.rise };
  const heights = heightfieldFrom(side, side, new Float32Array(bytes.buffer), scales);
  const ground = {
    name: "terrain",
    Mesh: { shape: "terrain", source: "heights", tolerance, walls: false },
    Material: { color: COLOR },
  };
  const keys = Array.from({ length: FILM.frames }, (_, i) => [i / FILM.fps, flightAt(i / FILM.fps).position]);
  const flight = { path: "Transform.position", curve: "linear", keys };
  const opened = await start(canvas, lit([ground], flightAt(0), [flight]), { data: { heights } });
  const { engine } = opened;
  return {
    ...opened,
    reduce: (pixels) => engine.set("terrain.Mesh.tolerance", pixels),
    async record(start, frames) {
      const jpegs = [];
      await record(engine, ({ bytes }) => jpegs.push(bytes), { ...FILM, width: WIDTH, height: HEIGHT, start, frames });
      return new Blob([jpegs.at(-1)]);
    },
  };
}

export function swarm({ canvas }) {
  const { count, home, velocity, spin } = swarmOf();
  const degrees = spin.map((radians) => radians / RADIANS);
  function frame(world) {
    const { position, rotation } = world.arrays(Transform);
    const boxes = world.query(Mesh);
    const { time } = world.clock;
    for (let box = 0; box < count; box++) {
      const from = 3 * box;
      const to = 3 * boxes[box];
      position[to] = home[from] + velocity[from] * time;
      position[to + 1] = home[from + 1] + velocity[from + 1] * time;
      position[to + 2] = home[from + 2] + velocity[from + 2] * time;
      rotation[to] = degrees[from] * time;
      rotation[to + 1] = degrees[from + 1] * time;
      rotation[to + 2] = degrees[from + 2] * time;
    }
    world.touch(boxes, Transform);
  }
  const boxes = Array.from({ length: count }, () => ({ Mesh: { shape: "box" }, Material: { color: COLOR } }));
  return start(canvas, lit(boxes, SWARM), { systems: [{ frame }] });
}

/** Faceted, because that is how three.js draws an OBJ that has no normals. */
export function obj({ canvas, bytes }) {
  const model = { Mesh: { shape: "model", source: "mesh.obj" }, Material: { color: COLOR, faceted: true } };
  return start(canvas, lit([model], OBJ_VIEW), { files: new Map([["mesh.obj", bytes]]) });
}

export async function level({ canvas, level, edits }) {
  const opened = await start(canvas, level, { edits });
  return { ...opened, describe: async () => (await import("./describe.ts")).describe(opened.engine) };
}
