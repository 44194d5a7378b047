// Everything that appears around a running level. The order here is the order of the toolbar.

import "./level-ui.css";
import "./instruments.css";
import { fileOpening } from "../files/file-input.ts";
import { loadReport } from "../files/report.ts";
import type { Shell } from "../shell.ts";
import { studio } from "../../studio/studio.ts";
import { cameraControls } from "./camera-controls.ts";
import { graphs } from "./graphs.ts";
import { help } from "./help.ts";
import { createHud, type Feature } from "./level-ui.ts";
import { insetFrames } from "./insets.ts";
import { leaving } from "./exit.ts";
import { moreTools } from "./overflow-menu.ts";
import { panelSwitch } from "./panel-toggle.ts";
import { pausing } from "./pause.ts";
import { probing } from "./probe.ts";
import { muting } from "./mute.ts";
import { splitView } from "./split.ts";
import { touchStick } from "./touch-sticks.ts";
import { shortcuts, toolbar } from "./toolbar.ts";

const FEATURES: Feature[] = [
  cameraControls,
  touchStick,
  pausing,
  muting,
  splitView,
  insetFrames,
  probing,
  studio,
  fileOpening,
  loadReport,
  graphs,
  help,
  panelSwitch,
  leaving,
  // These three offer the actions of all the rest.
  toolbar,
  moreTools,
  shortcuts,
];

export function showLevel(shell: Shell, signal: AbortSignal): void {
  const hud = createHud(shell, signal);
  for (const feature of FEATURES) feature(hud);
  shell.engine.canvas.focus();
}
