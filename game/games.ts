// The games that ship with the player. Spread this into `createEngine` or `buildWorld`.

import type { GameOptions } from "../engine/core/game.ts";

export const games = { modules: {} } satisfies GameOptions;
