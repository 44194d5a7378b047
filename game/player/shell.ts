// The interface. It follows the engine: whatever loads a level, the right screen appears around it.

import { followEngine } from "./follow-engine.ts";
import "./ui/theme.css";
import type { Engine } from "ridgeline";
import { openInputs, type FileInput } from "./files/file-input.ts";
import { showDropTargets } from "./files/drop-targets.ts";
import { showLevel } from "./level-ui/features.ts";
import { createNavigation } from "./navigation.ts";
import { showSelect } from "./select/select.ts";
import { clearMessages, showError } from "./ui/messages.ts";

/** What every screen can ask for. */
export interface Shell extends ReturnType<typeof createNavigation> {
  engine: Engine;
  open(this: void, files: FileInput[], slot?: string): Promise<void>;
}

/** The first load has ended by now. */
export function startShell(engine: Engine, firstLoad: Promise<unknown>): Shell {
  const shell: Shell = { engine, ...createNavigation(engine), open: (files, slot) => openInputs(engine, files, slot) };
  followEngine(engine, (signal) => {
    clearMessages();
    const inLevel = shell.inLevel();
    document.title = inLevel ? `${engine.level.title} · Ridgeline` : "Ridgeline";
    engine.canvas.inert = !inLevel;
    (inLevel ? showLevel : showSelect)(shell, signal);
  });
  firstLoad.catch(showError);
  showDropTargets(engine);
  if (import.meta.hot) void import("./hot-reload.ts").then(({ reloadOnSave }) => reloadOnSave(shell));
  return shell;
}
