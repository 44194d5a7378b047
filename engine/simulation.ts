// A level running with no canvas and no browser, for tests and tools.

import { Menu } from "./components/menu.ts";
import { loadNavigation } from "./controls/controls.ts";
import { field, type Vec3 } from "./core/fields.ts";
import type { GameOptions } from "./core/game.ts";
import { checked, unknownName } from "./core/validation.ts";
import { property } from "./core/property.ts";
import type { World } from "./core/world.ts";
import { CONTROLS, LOOKS, MAX_LOOK } from "./input/controls.ts";
import { gameInputOf } from "./input/game-input.ts";
import { inputOf, press } from "./input/input.ts";
import { buildWorld, type BuildOptions, type LevelDescription } from "./load-level.ts";
import { addressOf, isLevelId, SHIPPED } from "./level/fetch.ts";
import type { Level } from "./level/schema.ts";
import type { LevelText } from "./level/text.ts";
import { updateWorld } from "./systems/schedule.ts";
import { openMenu } from "./timestep/menu.ts";

export interface SimulationOptions
  extends GameOptions, Pick<BuildOptions, "edits" | "played" | "data" | "signal" | "onProgress"> {
  /**
   * The folder that holds `levels/` and `assets/`, for ids and `ridgeline:` addresses. The working directory by default.
   * A `ridgeline:` file that it lacks comes from the installed package.
   */
  root?: URL;
}

export interface Simulation {
  /** The running level's. A change of level makes a new one. */
  readonly world: World;
  readonly level: Level;
  /** A rule has called `changeLevel`. Time cannot go on until `ready` has resolved. */
  readonly changingLevel: boolean;
  /** Resolves once the level that a rule asked for is running, or at once if none did. */
  readonly ready: Promise<void>;
  /** Lets that much time pass, as one frame. */
  advance(this: void, seconds: number): void;
  /** Goes to a scene time, replaying what was played. */
  seek(this: void, time: number): void;
  /** Holds a control such as "KeyW" or "PadLeft" at an amount up to 1, or more for a Look control. 0 lets it go. */
  hold(this: void, control: string, amount?: number): void;
  /** Presses a control for the next step alone. */
  tap(this: void, control: string): void;
  /** Puts the pointer at fractions, from the top left, of a view of that size. */
  point(this: void, x: number, y: number, size?: { width: number; height: number }): void;
  /** Keeps the pointer over a point in the world. */
  aim(this: void, target: Vec3): void;
  /** Clicks an item of the open Menu, by its label, in the next step. */
  choose(this: void, item: string): void;
  /** The value at a property path. */
  get(this: void, path: string): unknown;
}

const { schema: vec3Schema } = field.vec3([0, 0, 0], "");

function checkControl(control: string): string {
  if (!CONTROLS.includes(control)) throw new Error(unknownName("control", control, CONTROLS));
  return control;
}

/** The scripted player's devices. */
function scriptedInput(world: () => World): Pick<Simulation, "hold" | "tap" | "point" | "aim" | "choose"> {
  return {
    hold(control, amount = 1) {
      const limit = LOOKS.includes(checkControl(control)) ? MAX_LOOK : 1;
      if (!(amount >= 0 && amount <= limit))
        throw new RangeError(`A control is held from 0 to ${limit}, not ${amount}.`);
      const input = inputOf(world());
      if (amount === 1) press(input, control);
      else input.held.delete(control);
      if (amount > 1) input.pressed.delete(control);
      input.analog.set(control, amount);
    },
    tap: (control) => void inputOf(world()).pressed.add(checkControl(control)),
    point(x, y, { width, height } = { width: 1280, height: 720 }) {
      if (![x, y, 1 / width, 1 / height].every(Number.isFinite))
        throw new RangeError(`The pointer cannot be at ${x}, ${y} of a view of ${width}x${height}.`);
      gameInputOf(world()).pointer = { x, y, width, height };
    },
    aim: (target) => void (gameInputOf(world()).pointer = { target: checked(vec3Schema, [...target]) }),
    choose(item) {
      const menu = openMenu(world());
      if (menu === undefined) throw new Error(`No menu is open to choose "${item}" from.`);
      const { items } = world().get(menu, Menu);
      if (!items.includes(item)) throw new Error(`The open menu has no "${item}". It has: ${items.join(", ")}.`);
      gameInputOf(world()).clicked = items.indexOf(item);
    },
  };
}

/** Where a level's file is. A game's own project has the shipped files only inside the package that it installed. */
function locateFile(file: string, base: URL, root: URL): URL {
  const url = addressOf(file, base, root);
  if (!file.startsWith(SHIPPED)) return url;
  const { existsSync } = process.getBuiltinModule("node:fs");
  const { createRequire } = process.getBuiltinModule("node:module");
  const { pathToFileURL } = process.getBuiltinModule("node:url");
  const folders = createRequire(root).resolve.paths("ridgeline") ?? [];
  const installed = folders.map((folder) => addressOf(file, base, pathToFileURL(`${folder}/ridgeline/dist/site/`)));
  return [url, ...installed].find((each) => existsSync(each)) ?? url;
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
  const readLevel = async (name: string, url: URL) => ({ name, text: new TextDecoder().decode(await readFile(url)) });

  async function open(content: LevelText | LevelDescription, base: URL, own: Partial<BuildOptions>) {
    const readBytes = (file: string) => readFile(locateFile(file, base, root));
    const { world, level } = await buildWorld(content, { ...options, ...own, readBytes });
    world.assets.module(loadNavigation);
    await world.assets.settled();
    updateWorld(world, 0);
    world.loadNext = ({ level: next, edits, prepare }) => {
      const url =
        typeof next !== "string"
          ? base
          : isLevelId(next)
            ? new URL(`levels/${next}.json`, root)
            : addressOf(next, base, root);
      run.changingLevel = true;
      return (run.ready = Promise.resolve(typeof next === "string" ? readLevel(next, url) : next)
        .then((text) => open(text, url, { edits, played: undefined, verify: prepare }))
        .then((opened) => void Object.assign(run, opened))
        .finally(() => (run.changingLevel = false)));
    };
    return { world, level };
  }

  function runningWorld(): World {
    if (run.changingLevel) throw new Error("A rule has changed the level. Await the simulation's `ready` first.");
    return run.world;
  }

  const base = pathToFileURL(typeof source === "string" ? source : "./");
  const run: { -readonly [Key in keyof Simulation]: Simulation[Key] } = {
    changingLevel: false,
    ready: Promise.resolve(),
    ...(await open(typeof source === "string" ? await readLevel(source, base) : source, base, {})),
    ...scriptedInput(() => run.world),
    advance(seconds) {
      runningWorld().clock.tick(seconds);
      updateWorld(run.world, seconds);
    },
    seek(time) {
      runningWorld().clock.time = time;
      updateWorld(run.world, 0);
    },
    get: (path) => property(run.world, path).read(),
  };
  return run;
}
