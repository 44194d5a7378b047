// What the page's address and history entry ask for. A link lives in the fragment, which no server sees.

import type { Engine, LevelSource, World } from "ridgeline";
import type { LoadOptions } from "ridgeline/tools";

export const LINK_PREFIX = "#link=";

/** The token of a game that the command line serves. It stays in the address from level to level. */
export const addressedGame = (): string | null => new URLSearchParams(location.search).get("game");
export const levelQuery = (level: string): string => `?${new URLSearchParams({ level })}`;
export const addressedLevel = (): string | undefined => new URLSearchParams(location.search).get("level") ?? undefined;

/** The id of stored work is in the history entry, not the address, since it means nothing on another device. */
export const addressedWork = (): string | undefined => (history.state as { work?: string } | null)?.work;

export function markHistoryEntry(work: string): void {
  if (addressedWork() !== work) history[addressedWork() ? "pushState" : "replaceState"]({ work }, "");
}

const hasLink = () => location.hash.startsWith(LINK_PREFIX);
const hasLaunch = () => new URLSearchParams(location.search).has("launch");

/** Whether the address alone would open this level again, with its files. */
export const isAddressed = (source: LevelSource, { assets }: World): boolean =>
  hasLaunch() || (assets.files.size === 0 && (hasLink() || typeof source === "string"));

/** Resolves to false if the address asks for nothing. The code for each kind of address is fetched when it is met. */
export async function openAddress(engine: Engine, options: LoadOptions): Promise<boolean> {
  const [work, level, launched] = [addressedWork(), addressedLevel(), hasLaunch()];
  const game = addressedGame();
  if (game) await (await import("../cli/own-game.ts")).useOwnGame(engine, game);
  if (launched) await (await import("../cli/launch.ts")).launch(engine, options);
  if (work) {
    // The command's files are read afresh, since the user may have saved them again.
    const newer = launched ? engine.world.assets.files : undefined;
    if (await (await import("./work/current.ts")).openWork(engine, work, options, newer)) return true;
    history.replaceState(null, "");
  }
  if (launched) return true;
  if (hasLink()) {
    const text = location.hash.slice(LINK_PREFIX.length);
    await (await import("../studio/sharing/open-link.ts")).openLink(engine, text, options);
  } else if (level) await engine.load(level, options);
  else return false;
  return true;
}
