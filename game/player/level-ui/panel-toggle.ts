// Shows and hides the panel. Its code loads when it first opens.

import { isLargeScreen } from "../ui/dom.ts";
import { showError } from "../ui/messages.ts";
import type { LevelUi } from "./level-ui.ts";

/** What the user last chose, which holds for the other levels that can be explored. A game always starts with it closed. */
let chosen: boolean | undefined;

export function panelToggle(ui: LevelUi): void {
  const { engine, explorable, regions, actions, signal } = ui;
  const { panel } = regions;
  let built: Promise<unknown> | undefined;

  function show(open: boolean) {
    if (panel.contains(document.activeElement)) engine.canvas.focus();
    panel.hidden = !open;
    if (open)
      built ??= import("../panel/panel.ts").then(({ buildPanel }) => signal.aborted || buildPanel(ui)).catch(showError);
  }
  function toggle() {
    show(Boolean(panel.hidden));
    if (explorable && isLargeScreen()) chosen = !panel.hidden;
  }

  show(explorable && isLargeScreen() && (chosen ?? true));
  actions.push({ label: "Panel", key: "h", icon: "panel", pinned: true, pressed: () => !panel.hidden, run: toggle });
}
