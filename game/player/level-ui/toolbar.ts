// Shows the actions as toolbar buttons, and binds their shortcuts.

import { bindingFor, inputOf, isBound, isGameKey } from "ridgeline/tools";
import { html } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { formatKey } from "../ui/format.ts";
import type { Action, LevelUi } from "./level-ui.ts";

export function toolbar({ actions, regions, watch }: LevelUi): void {
  for (const { label, icon: drawn, key, place = regions.tools, pinned, pressed, run } of actions) {
    if (!drawn) continue;
    const button = html("button", {
      type: "button",
      class: pinned ? "tool pinned" : "tool",
      "aria-label": label,
      "aria-keyshortcuts": key,
      "data-tip": key ? `${label}  ·  ${formatKey(key)}` : label,
      onclick: run,
    });
    watch(typeof drawn === "string" ? () => drawn : drawn, (name) => button.replaceChildren(icon(name)));
    if (pressed) watch(pressed, (down) => (button.ariaPressed = String(down)));
    place.append(button);
  }
}

/** The actions whose keys the level has not taken for itself. */
export const keyedActions = ({ actions, level, world }: LevelUi): Action[] =>
  actions.filter(({ key }) => key && !bindingFor(level, key) && !isBound(inputOf(world), `Key${key.toUpperCase()}`));

export function shortcuts(ui: LevelUi): void {
  function keyDown(event: KeyboardEvent) {
    if (event.defaultPrevented || event.repeat || !isGameKey(event)) return;
    const action = keyedActions(ui).find(({ key }) => key === event.key.toLowerCase());
    if (!action) return;
    event.preventDefault();
    action.run();
  }
  addEventListener("keydown", keyDown, { signal: ui.signal });
}
