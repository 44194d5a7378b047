// Fetches a level in a browser, and gets its world ready to draw.

import type { GameOptions } from "./core/game.ts";
import type { LevelOptions, LevelSource } from "./engine-types.ts";
import { fetchFrom, fetchLevel } from "./level/fetch.ts";
import { buildWorld } from "./load-level.ts";
import type { Screen } from "./screen.ts";
import { requestGamepads } from "./systems/input.ts";
import { requestOverlay } from "./systems/request-overlay.ts";
import { updateWorld } from "./systems/schedule.ts";

/** `base` is what the level's own addresses are relative to. */
export async function fetchWorld(source: LevelSource, root: URL, screen: Screen, options: LevelOptions & GameOptions) {
  const { level: content, base } =
    typeof source === "string" ? await fetchLevel(source, root, options) : { level: source, base: document.baseURI };
  const readBytes = fetchFrom(base, root);
  const { world, level } = await buildWorld(content, { ...options, readBytes, maxSide: screen.device.maxTextureSide });
  options.signal?.throwIfAborted();
  // A level that cannot run fails here, while the old one is still in place.
  world.aspect = screen.aspect;
  updateWorld(world, 0);
  await world.assets.requestAll(() => {
    requestGamepads(world);
    requestOverlay(world)?.preloadFonts(world);
  });
  return { world, level, base };
}
