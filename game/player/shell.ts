// The interface. It follows the engine: whatever loads a level, the right screen appears around it.

import "./ui/theme.css";
import type { Engine } from "ridgeline";
import { openInputs, type FileInput } from "./files/file-input.ts";
import { showDropTargets } from "./files/drop-targets.ts";
import { showLevel } from "./level-ui/features.ts";
import { createNavigation, type Navigation } from "./navigation.ts";
import { showSelect } from "./select/select.ts";
import { clearMessages, showError, showNote } from "./ui/messages.ts";

/** What every screen can ask for. */
export interface Shell extends Navigation {
  engine: Engine;
  open(this: void, files: readonly FileInput[], slot?: string): Promise<void>;
}

/** `begun` is the first load, which has ended by now. */
export function startShell(engine: Engine, firstLoad: Promise<unknown>): Shell {
  const shell: Shell = {
    engine,
    ...createNavigation(engine),
    open: (files, slot) => openInputs(engine, files, slot),
  };

  let screen: AbortController | undefined;
  function show() {
    screen?.abort();
    screen = new AbortController();
    clearMessages();
    const inLevel = shell.inLevel();
    document.title = inLevel ? `${engine.level.title} · Ridgeline` : "Ridgeline";
    engine.canvas.inert = !inLevel;
    (inLevel ? showLevel : showSelect)(shell, screen.signal);
  }

  show();
  engine.on("level", show);
  engine.on("note", showNote);
  engine.on("error", showError);
  firstLoad.catch(showError);
  showDropTargets(engine);
  if (import.meta.hot) void import("./hot-reload.ts").then(({ reloadOnSave }) => reloadOnSave(shell));
  return shell;
}
