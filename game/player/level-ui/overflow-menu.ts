// A phone has room for only the pinned tools. This menu names the rest, and the styles show it in their place.

import { iconButton } from "../ui/controls.ts";
import { html } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import type { Action, LevelUi } from "./level-ui.ts";

export function overflowMenu({ actions, regions, escapeHandlers }: LevelUi): void {
  const menu = html("div", { class: "menu surface", popover: "auto", onbeforetoggle: fill });
  const button = iconButton("More tools", "more", undefined, "tool more");
  button.popoverTargetElement = menu;
  regions.tools.append(button, menu);

  function row({ label, icon: drawn, pressed, run }: Action) {
    const choose = () => (menu.hidePopover(), run());
    return html(
      "button",
      { type: "button", class: "tool", "aria-pressed": pressed && String(pressed()), onclick: choose },
      drawn && icon(typeof drawn === "string" ? drawn : drawn()),
      label,
    );
  }
  function fill({ newState }: ToggleEvent) {
    if (newState === "open")
      menu.replaceChildren(...actions.filter(({ icon, place, pinned }) => icon && !place && !pinned).map(row));
  }
  escapeHandlers.unshift(() => menu.matches(":popover-open") && !menu.togglePopover(false));
}
