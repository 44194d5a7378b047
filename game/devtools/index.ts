// "ridgeline/devtools": the player's debug panel and recorder, for a game's own page.

import type { Engine } from "ridgeline";

/**
 * Adds a toolbar with pause, the debug panel, the recorder and the reel's timeline, for every level that the engine runs.
 * Their code is fetched by this call. Resolves to the function that removes them.
 */
export async function addDevTools(engine: Engine): Promise<() => void> {
  // The interface looks for its container as it loads.
  const container = (await import("./container.ts")).toolsContainer();
  return (await import("./tools.ts")).showTools(engine, container);
}
