// Folds tools into a menu: as many as leave room for the level's name, and on a phone all but the pinned ones.

import { iconButton } from "../ui/controls.ts";
import { html, onResize } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import type { Action, LevelUi } from "./level-ui.ts";

/** In pixels: a scene narrower than this is a phone's, and the most of a name that tools make way for. */
const [PHONE_WIDTH, NAME_WIDTH] = [472, 180];

export function overflowMenu({ actions, regions, escapeHandlers, signal }: LevelUi): void {
  const foldable = actions.filter(({ icon, place, pinned }) => icon && !place && !pinned);
  const buttons = [...regions.tools.querySelectorAll(".tool:not(.pinned)")];
  const name = regions.title.querySelector("h1");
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
    if (newState !== "open") return;
    menu.replaceChildren(...foldable.filter((_, i) => buttons[i].matches(".folded")).map(row));
    align();
  }
  /** A popover is positioned in the window, but the toolbar ends where the panel begins. */
  function align(): void {
    menu.style.right = `${regions.root.clientWidth - regions.tools.getBoundingClientRect().right}px`;
  }

  const isNameCut = () => !!name && name.clientWidth < Math.min(name.scrollWidth, NAME_WIDTH);
  function fold(): void {
    regions.title.classList.remove("crowded");
    for (const each of buttons) each.classList.toggle("folded", regions.scene.clientWidth < PHONE_WIDTH);
    for (const each of buttons.toReversed()) if (isNameCut()) each.classList.add("folded");
    regions.title.classList.toggle("crowded", isNameCut());
    align();
  }
  fold();
  onResize([regions.scene], signal, fold);
  escapeHandlers.unshift(() => menu.matches(":popover-open") && !menu.togglePopover(false));
}
