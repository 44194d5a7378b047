// The levels that ship.

import type { Home } from "ridgeline/tools";

/** In the order that the level select shows them. */
export const LEVELS = ["heightfield", "bezier", "oregon", "reflection", "model", "flyover", "ridge-run"];

/** The level that each kind of file opens in, when the running level has no slot for it. */
export const HOMES: Record<Home, string> = {
  terrain: "flyover",
  bezier: "bezier",
  oregon: "oregon",
  mesh: "reflection",
  model: "model",
  sky: "reflection",
};
