// Small worlds for tests.

import { createSimulation, heightfieldFrom } from "ridgeline";

export const simulate = (entities, { components, systems, data, ...level } = {}) =>
  createSimulation({ entities, ...level }, { components, systems, data });

/** The message that a level file gets. */
export const errorIn = (text, options) =>
  createSimulation({ name: "my.json", text }, options).then(
    () => "no error",
    ({ message }) => message,
  );

/** Heights by column and row. As `TERRAIN` draws them, they are 100 wide and 50 high. */
export const heights = (heightAt, side = 33) =>
  heightfieldFrom(
    side,
    side,
    Float32Array.from({ length: side * side }, (_, at) => heightAt(at % side, Math.floor(at / side))),
  );

export const TERRAIN = { name: "land", Mesh: { shape: "grid", source: "land", size: 100, relief: 0.5 } };
