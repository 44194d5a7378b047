// Everything that appears around a running level. The order here is the order of the toolbar.

import "./hud.css";
import "./instruments.css";
import { fileOpening } from "../files/bringing.ts";
import { loadReport } from "../files/report.ts";
import type { Shell } from "../shell.ts";
import { studio } from "../studio/studio.ts";
import { cameraControls } from "./camera-controls.ts";
import { graphs } from "./graphs.ts";
import { help } from "./help.ts";
import { createHud, type Feature } from "./hud.ts";
import { insetFrames } from "./insets.ts";
import { leaving } from "./leaving.ts";
import { moreTools } from "./more.ts";
import { panelSwitch } from "./panel-switch.ts";
import { pausing } from "./pausing.ts";
import { probing } from "./probing.ts";
import { muting } from "./sound.ts";
import { splitView } from "./split.ts";
import { touchStick } from "./stick.ts";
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
