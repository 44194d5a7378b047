// The parts of the engine that are fetched for the first world that needs them, so that other levels open sooner.

import type { World } from "./core/world.ts";

const LOADERS = {
  /** Built-in shapes, models and Bezier patches. */
  meshes: () => import("./geometry/meshes.ts"),
  /** The terrain renderer, the atmosphere and planned flights. */
  landscape: () => import("./landscape.ts"),
};

export type Parts = { [Name in keyof typeof LOADERS]?: Awaited<ReturnType<(typeof LOADERS)[Name]>> };

/** Those that have arrived. */
export const parts: Parts = {};

const keepers: Record<string, () => Promise<unknown>> = {};

/** The part if it has arrived. If not, it is fetched as a file would be, and `world.assets.settled` waits for it. */
export function demand<Name extends keyof Parts>(world: World, name: Name): Parts[Name] {
  world.assets.module((keepers[name] ??= async () => Object.assign(parts, { [name]: await LOADERS[name]() })));
  return parts[name];
}
