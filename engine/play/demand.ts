// Fetches the game kit for the first world that needs it, so that other levels open sooner.

import { Chase } from "../components/chase.ts";
import { Hud } from "../components/hud.ts";
import { Scatter } from "../components/scatter.ts";
import type { World } from "../core/world.ts";
import { inputOf } from "../input/input.ts";

export type Kit = typeof import("./kit.ts");

/** Undefined until some world has needed it. */
export let kit: Kit | undefined;

export async function demandKit(world: World): Promise<void> {
  if (kit) return;
  const needed =
    world.game.systems.length > 0 ||
    Object.keys(inputOf(world).actions).length > 0 ||
    [Chase, Hud, Scatter].some((type) => world.query(type).length > 0);
  if (!needed) return;
  kit = await import("./kit.ts");
}
