// Keeps the browser's history and the running level in step, so that Back and Forward work.

import type { Engine, LevelSource } from "ridgeline";
import type { LoadOptions } from "ridgeline/tools";
import { addressedGame, addressedLevel, addressedWork, levelQuery, openAddress } from "./address.ts";
import { withProgress } from "./progress.ts";
import { showError } from "./ui/messages.ts";

/** The level select runs an empty level, which frees the last one. */
const NO_LEVEL: LevelSource = { entities: [] };

export function createNavigation(engine: Engine) {
  /** The signal of the load that `inPlace` is running. */
  let loadingInPlace: AbortSignal | undefined;

  /** False on the level select. */
  function inLevel(): boolean {
    const { source } = engine;
    return typeof source === "string" || "text" in source || source.entities.length > 0 || "title" in source;
  }

  /** A level that has no address still gets an entry of its own. */
  function updateHistory(how: "pushState" | "replaceState", always = false): void {
    const level = typeof engine.source === "string" ? engine.source : undefined;
    const own = level ? levelQuery(level) : inLevel() ? "?opened" : "";
    const query = addressedGame() ? `${own || "?"}&game=${encodeURIComponent(addressedGame()!)}` : own;
    if (always || (level ? level !== addressedLevel() : query !== location.search))
      history[how](null, "", location.pathname + query);
  }

  /** Opens a level by its id or URL, or with none the level select. */
  async function go(level?: string, title = "the level"): Promise<void> {
    await withProgress(level ? `Loading ${title}` : "Leaving", (options) =>
      engine.load(level ?? NO_LEVEL, options),
    ).catch(showError);
  }

  /** Runs a load that stays at the current history entry. */
  async function inPlace(load: (options: LoadOptions) => Promise<unknown>): Promise<void> {
    let own: AbortSignal | undefined;
    const loading = withProgress("Loading", (options) => ((loadingInPlace = own = options.signal), load(options)));
    engine.waitFor(loading);
    const loaded = await loading.catch(showError);
    if (loadingInPlace !== own) return;
    loadingInPlace = undefined;
    // The address returns to the level that still runs. Stored work that failed to open stays in the list.
    if (!loaded && !own?.aborted) updateHistory("replaceState", !!addressedWork());
  }

  engine.on("level", () => {
    if (!loadingInPlace || loadingInPlace.aborted) updateHistory("pushState", !!addressedWork());
    else if (!inLevel()) updateHistory("replaceState");
  });
  addEventListener("popstate", () => {
    void inPlace(async (options) => (await openAddress(engine, options)) || engine.load(NO_LEVEL, options));
  });
  return { inLevel, go, inPlace };
}
