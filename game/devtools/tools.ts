// The parts of the player's interface that make sense on a game's own page.

import type { Engine } from "ridgeline";
import { openInputs } from "../player/files/file-input.ts";
import { followEngine } from "../player/follow-engine.ts";
import { returnFocus } from "../player/level-ui/focus.ts";
import { createLevelUi, type Feature } from "../player/level-ui/level-ui.ts";
import { overflowMenu } from "../player/level-ui/overflow-menu.ts";
import { panelToggle } from "../player/level-ui/panel-toggle.ts";
import { pauseButton } from "../player/level-ui/pause.ts";
import { shortcuts, toolbar } from "../player/level-ui/toolbar.ts";
import type { Shell } from "../player/shell.ts";
import { studio } from "../studio/studio.ts";
import { fitCanvas } from "./fit-canvas.ts";

/** Only the player opens links. */
const withoutSharing: Feature = ({ actions }) =>
  actions.splice(0, Infinity, ...actions.filter(({ icon }) => icon !== "save"));

const FEATURES = [
  returnFocus,
  pauseButton,
  studio,
  withoutSharing,
  panelToggle,
  toolbar,
  overflowMenu,
  shortcuts,
  fitCanvas,
];

export function showTools(engine: Engine, container: HTMLElement): () => void {
  const shell: Shell = {
    engine,
    inLevel: () => true,
    // The game's own page decides which level runs.
    go: async () => {},
    inPlace: async () => {},
    open: (files, slot) => openInputs(engine, files, slot),
  };
  return followEngine(engine, (signal) => {
    const ui = createLevelUi(shell, signal);
    container.append(ui.regions.root);
    ui.regions.title.hidden = true;
    for (const feature of FEATURES) feature(ui);
  });
}
