// Runs the script that `--game` was bundled into, against this copy of the engine.

import * as ridgeline from "ridgeline";
import type { Engine, GameOptions, LevelSource } from "ridgeline";
import { isLevelId } from "ridgeline/tools";
import { fetchLaunch, launchUrl } from "./launch.ts";

const GLOBAL = "ridgelineApi";

/** What the script gets for `import ... from "ridgeline"`. */
export const engineModuleSource = (): string =>
  `export const { ${Object.keys(ridgeline).join(", ")} } = globalThis.${GLOBAL};`;

export async function importGame(url: string): Promise<GameOptions> {
  Object.assign(globalThis, { [GLOBAL]: ridgeline });
  const { game } = (await import(/* @vite-ignore */ url)) as { game?: GameOptions };
  if (typeof game !== "object" || !game) throw new Error("it must `export const game = { components, systems }`.");
  return game;
}

const started = new WeakSet<Engine>();

/** `token` says where the command's server keeps the game. It runs in the level that was named, and in no other shipped one. */
export async function useOwnGame(engine: Engine, token: string): Promise<void> {
  if (started.has(engine)) return;
  const { level } = await fetchLaunch(token);
  const named = level && "id" in level && level.id;
  const game = await importGame(launchUrl("game.js", token).href);
  const isOwn = (source: LevelSource) =>
    typeof source === "string"
      ? !isLevelId(source) || source === named
      : "text" in source || source.entities.length > 0;
  engine.gameFor = (source) => (isOwn(source) ? game : {});
  started.add(engine);
}
