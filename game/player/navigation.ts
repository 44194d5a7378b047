// Keeps the address and the running level in step, so that Back, Forward and `?level=` work.

import type { Engine, LevelSource } from "../../engine/engine.ts";
import { withProgress } from "./progress.ts";
import { followLink, hasLink } from "../studio/sharing/address.ts";
import { showError } from "./ui/messages.ts";

export interface Navigation {
  /** False on the level select. */
  inLevel(this: void): boolean;
  /** Opens a level by its id or URL, or with none the level select. */
  go(this: void, level?: string, title?: string): Promise<void>;
}

/** The level select runs an empty level, which frees the last one. */
const NO_LEVEL: LevelSource = { entities: [] };

export const levelQuery = (level: string): string => `?${new URLSearchParams({ level })}`;
const addressedLevel = () => new URLSearchParams(location.search).get("level") ?? undefined;

export function createNavigation(engine: Engine): Navigation {
  const inLevel = () => {
    const { source } = engine;
    return typeof source === "string" || "text" in source || source.entities.length > 0 || "title" in source;
  };

  /** A level that has no address still gets a step of its own in the history. */
  function record(how: "pushState" | "replaceState") {
    const level = typeof engine.source === "string" ? engine.source : undefined;
    const wanted = level ? levelQuery(level) : inLevel() ? "?opened" : "";
    if (level ? level !== addressedLevel() : wanted !== location.search)
      history[how](null, "", location.pathname + wanted);
  }

  /** The load that Back or Forward began, which must not add a step. */
  let retracing: Promise<void> | undefined;
  async function go(level?: string, title = "the level") {
    await withProgress(level ? `Loading ${title}` : "Leaving", (options) =>
      engine.load(level ?? NO_LEVEL, options),
    ).catch(showError);
  }

  engine.on("level", () => record(engine.ready === retracing ? "replaceState" : "pushState"));
  addEventListener("popstate", () => {
    if (hasLink()) return void followLink(engine).catch(showError);
    const loading = go(addressedLevel());
    const ready = (retracing = engine.ready);
    // If that level fails, the address returns to the one that still runs.
    void loading.then(() => engine.ready === ready && record("replaceState"));
  });
  return { inLevel, go };
}
