// Shows and hides the panel. Its code loads when it first opens.

import { isLargeScreen } from "../ui/dom.ts";
import { showError } from "../ui/messages.ts";
import type { LevelUi } from "./level-ui.ts";
import { bringToFront, isDisplaced } from "./panel-or-dock.ts";

/** What the user last chose, which holds for the other levels that can be explored. A game always starts with it closed. */
let chosen: boolean | undefined;

export function panelToggle(ui: LevelUi): void {
  const { explorable, regions, actions, signal, hide } = ui;
  const { panel } = regions;
  let built: Promise<unknown> | undefined;

  function show() {
    panel.hidden = false;
    bringToFront(ui, "panel");
    built ??= import("../panel/panel.ts").then(({ buildPanel }) => signal.aborted || buildPanel(ui)).catch(showError);
  }
  const isShowing = () => !panel.hidden && !isDisplaced(ui, "panel");
  function toggle() {
    if (isShowing()) hide(panel);
    else show();
    if (explorable && isLargeScreen()) chosen = !panel.hidden;
  }

  if (explorable && isLargeScreen() && (chosen ?? true)) show();
  actions.push({ label: "Panel", key: "h", icon: "panel", pinned: true, pressed: isShowing, run: toggle });
}
