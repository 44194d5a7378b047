// Runs lists of systems, and declares the systems whose code loads on first use.

import type { World } from "../core/world.ts";
import { transformSystem } from "../scene/transform.ts";

export interface EngineSystem {
  /** `seconds` is the length of the fixed step, or else real time since the last frame. */
  (world: World, seconds: number): void;
  /** Starts loading its code, if it has any to load and the world needs it. */
  preload?(world: World): void;
}

/** Runs around every system, so each finds removals done and world matrices current. It is free if nothing changed. */
function sync(world: World): void {
  world.flushRemovals();
  transformSystem(world);
}

export function runSystems(systems: readonly EngineSystem[], world: World, seconds = 0): void {
  sync(world);
  world.systemsRunning++;
  try {
    for (const system of systems) {
      system(world, seconds);
      sync(world);
    }
  } finally {
    world.systemsRunning--;
  }
}

export function runGameSystems(phase: "step" | "frame", world: World, seconds: number): void {
  for (const system of world.game.systems) {
    system[phase]?.(world, seconds);
    sync(world);
  }
}

/** A system that is fetched as an asset once `isNeeded`. It does nothing until then, and always runs after. */
export function lazySystem<Name extends string>(
  name: Name,
  load: () => Promise<Record<NoInfer<Name>, EngineSystem>>,
  isNeeded: (world: World) => boolean,
): EngineSystem {
  let system: EngineSystem | undefined;
  const preload = (world: World) => {
    system ??= isNeeded(world) ? world.assets.module(load)?.[name] : undefined;
    system?.preload?.(world);
    return system;
  };
  return Object.assign((world: World, seconds: number) => preload(world)?.(world, seconds), { preload });
}
