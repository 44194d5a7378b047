// Ridgeline in the scenes that no peer draws.

import { spawn } from "ridgeline";
import { lit, start } from "./ridgeline.ts";

const VIEW = { position: [0, 1.5, 2.5], target: [0, 0, 0] };

export async function file({ canvas, name }) {
  const opened = await start(canvas, lit([], VIEW));
  const shape = /\.(off|obj|glb)$/.test(name) ? "model" : "terrain";
  let bytes;
  return {
    ...opened,
    fetch: async (address) => void (bytes = await (await fetch(address)).bytes()),
    open: () =>
      opened.engine.load(lit([{ Mesh: { shape, source: name, size: 2 } }], VIEW), { files: new Map([[name, bytes]]) }),
  };
}

/** The boxes come and go behind the camera. */
export async function churn({ canvas, count }) {
  const opened = await start(canvas, lit([], VIEW));
  const { engine } = opened;
  let boxes = [];
  return {
    ...opened,
    spawn() {
      const box = (_, i) => spawn(engine.world, { Transform: { position: [i % 300, 100 + i / 300, 20] }, Mesh: {} });
      boxes = Array.from({ length: count }, box);
      engine.render();
    },
    remove() {
      for (const box of boxes) engine.world.remove(box);
      engine.render();
    },
  };
}

export async function route({ canvas }) {
  const opened = await start(canvas, "flyover");
  const { engine } = opened;
  let [name, count] = ["", 0];
  return {
    ...opened,
    // A new name each time, since a file that was read before is kept.
    async fetch(address) {
      name = `${count++}.gpx`;
      engine.world.assets.files.set(name, await (await fetch(address)).bytes());
    },
    async open() {
      await engine.set("route.Route.source", name);
      engine.renderAt(0);
    },
    frame: () => engine.renderAt(30),
  };
}
