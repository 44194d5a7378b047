// Shows and hides the panel. Its code loads when it first opens.

import { isRoomy } from "../ui/dom.ts";
import { complain } from "../ui/messages.ts";
import type { Hud } from "./level-ui.ts";

/** What the user last chose, which holds for the other levels that can be explored. A game always starts clear. */
let chosen: boolean | undefined;

export function panelSwitch(hud: Hud): void {
  const { engine, explorable, regions, actions, signal } = hud;
  const { panel } = regions;
  let built: Promise<unknown> | undefined;

  function show(open: boolean) {
    if (panel.contains(document.activeElement)) engine.canvas.focus();
    panel.hidden = !open;
    if (open)
      built ??= import("../panel/panel.ts").then(({ buildPanel }) => signal.aborted || buildPanel(hud)).catch(complain);
  }
  function toggle() {
    show(Boolean(panel.hidden));
    if (explorable && isRoomy()) chosen = !panel.hidden;
  }

  show(explorable && isRoomy() && (chosen ?? true));
  actions.push({ label: "Panel", key: "h", icon: "panel", chief: true, pressed: () => !panel.hidden, run: toggle });
}
