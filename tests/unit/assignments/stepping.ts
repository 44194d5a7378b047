// A shipped level as a world that is stepped by hand, with no browser.

import { readFile } from "node:fs/promises";
import { loadNavigation } from "../../../engine/controls/controls.ts";
import { property } from "../../../engine/core/property.ts";
import { buildWorld } from "../../../engine/load-level.ts";
import { updateWorld } from "../../../engine/systems/schedule.ts";

const readBytes = (source) => readFile(source.replace("ridgeline:", "assets/"));
// Nothing is drawn here, and pictures take long to decode.
const NO_SKY = { "sky.Sky.pictures": [] };

export async function openWorld(id, edits = {}, options = {}) {
  const text = await readFile(`levels/${id}.json`, "utf8");
  const { world } = await buildWorld(
    { name: `${id}.json`, text },
    { readBytes, edits: { ...NO_SKY, ...edits }, ...options },
  );
  world.assets.module(loadNavigation);
  await world.assets.settled();
  updateWorld(world, 0);
  return world;
}

export const read = (world, path) => structuredClone(property(world, path).read());

export function goTo(world, time) {
  world.clock.time = time;
  updateWorld(world, 0);
}

/** Plays live frames, and returns the value of a path after each. */
export function play(world, seconds, fps = 60, path = "camera.Transform.position") {
  return Array.from({ length: Math.round(seconds * fps) }, () => {
    world.clock.tick(1 / fps);
    updateWorld(world, 1 / fps);
    return read(world, path);
  });
}

/** The distance from each point to the next. */
export const strides = (points) =>
  points.slice(1).map((point, i) => Math.hypot(...point.map((part, axis) => part - points[i][axis])));
