// The games that ship with the player. Spread this into `createEngine` or `buildWorld`.

import type { GameOptions } from "ridgeline";

export const games = {
  modules: {
    "ridge-run": async () => (await import("./ridge-run/index.ts")).ridgeRun,
    summit: async () => (await import("./summit/index.ts")).summit,
  },
} satisfies GameOptions;
