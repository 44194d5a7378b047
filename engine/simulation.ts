// A level running with no canvas and no browser, for tests and tools.

import { loadNavigation } from "./controls/controls.ts";
import type { GameOptions } from "./core/game.ts";
import { unknownName } from "./core/validation.ts";
import { property } from "./core/property.ts";
import type { World } from "./core/world.ts";
import { CONTROLS } from "./input/controls.ts";
import { inputOf, press } from "./input/input.ts";
import { buildWorld, type BuildOptions, type LevelDescription } from "./load-level.ts";
import { addressOf } from "./level/fetch.ts";
import type { LevelText } from "./level/text.ts";
import { updateWorld } from "./systems/schedule.ts";

export interface SimulationOptions extends GameOptions, Pick<BuildOptions, "edits" | "data" | "signal" | "onProgress"> {
  /** The folder that holds `assets/`, for `ridgeline:` addresses. The working directory by default. */
  root?: URL;
}

export interface Simulation {
  world: World;
  /** Lets that much time pass, as one frame. */
  advance(this: void, seconds: number): void;
  /** Goes to a scene time, replaying what was played. */
  seek(this: void, time: number): void;
  /** Holds a control such as "KeyW" or "PadLeft" at an amount up to 1. 0 lets it go. */
  hold(this: void, control: string, amount?: number): void;
  /** The value at a property path. */
  get(this: void, path: string): unknown;
}

/** Loads a level in Node, from a file's path, its text or a description. */
export async function createSimulation(
  source: string | LevelText | LevelDescription,
  options: SimulationOptions = {},
): Promise<Simulation> {
  // Loaded at run time, so that browser bundlers see no Node import here.
  const { readFile } = process.getBuiltinModule("node:fs/promises");
  const { pathToFileURL } = process.getBuiltinModule("node:url");
  const { root = pathToFileURL("./") } = options;
  const base = pathToFileURL(typeof source === "string" ? source : "./");
  const level =
    typeof source === "string" ? { name: source, text: new TextDecoder().decode(await readFile(base)) } : source;
  const { world } = await buildWorld(level, { ...options, readBytes: (file) => readFile(addressOf(file, base, root)) });
  world.assets.module(loadNavigation);
  await world.assets.settled();
  updateWorld(world, 0);
  return {
    world,
    advance(seconds) {
      world.clock.tick(seconds);
      updateWorld(world, seconds);
    },
    seek(time) {
      world.clock.time = time;
      updateWorld(world, 0);
    },
    hold(control, amount = 1) {
      if (!CONTROLS.includes(control)) throw new Error(unknownName("control", control, CONTROLS));
      if (!(amount >= 0 && amount <= 1)) throw new RangeError(`A control is held from 0 to 1, not ${amount}.`);
      const input = inputOf(world);
      if (amount === 1) press(input, control);
      else input.held.delete(control);
      input.analog.set(control, amount);
    },
    get: (path) => property(world, path).read(),
  };
}
