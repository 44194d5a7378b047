// Everything that appears around a running level. The order here is the order of the toolbar.

import "./level-ui.css";
import "./instruments.css";
import { openFileButton } from "../files/file-input.ts";
import { loadReport } from "../files/report.ts";
import type { Shell } from "../shell.ts";
import { studio } from "../../studio/studio.ts";
import { autosave } from "../work/autosave.ts";
import { cameraControls } from "./camera-controls.ts";
import { returnFocus } from "./focus.ts";
import { keyNotes } from "./key-notes.ts";
import { layout } from "./layout.ts";
import { replay } from "./replay.ts";
import { graphs } from "./graphs.ts";
import { help } from "./help.ts";
import { createLevelUi, type Feature } from "./level-ui.ts";
import { insetFrames } from "./insets.ts";
import { exitControls } from "./exit.ts";
import { overflowMenu } from "./overflow-menu.ts";
import { panelToggle } from "./panel-toggle.ts";
import { pauseButton } from "./pause.ts";
import { probeCard } from "./probe.ts";
import { muteButton } from "./mute.ts";
import { splitView } from "./split.ts";
import { touchSticks } from "./touch-sticks.ts";
import { shortcuts, toolbar } from "./toolbar.ts";

const FEATURES: Feature[] = [
  // First, so that it sees each edit before the rest react to it.
  autosave,
  returnFocus,
  keyNotes,
  cameraControls,
  touchSticks,
  pauseButton,
  muteButton,
  splitView,
  insetFrames,
  probeCard,
  replay,
  studio,
  openFileButton,
  loadReport,
  graphs,
  help,
  panelToggle,
  exitControls,
  // These three read the actions that all the others add.
  toolbar,
  overflowMenu,
  shortcuts,
  layout,
];

export function showLevel(shell: Shell, signal: AbortSignal): void {
  const ui = createLevelUi(shell, signal);
  for (const feature of FEATURES) feature(ui);
  shell.engine.canvas.focus();
}
