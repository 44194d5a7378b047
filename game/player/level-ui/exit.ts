// The way out of a level: the back button beside its title, and Esc, which undoes one thing at a time.

import { inputOf, isBound, isGameKey } from "ridgeline/tools";
import { cancelTask, isBusy } from "../progress.ts";
import { html } from "../ui/dom.ts";
import { dismissError, showNote } from "../ui/messages.ts";
import type { LevelUi } from "./level-ui.ts";

export function exitControls({ engine, level, regions, actions, escapeHandlers, go, signal }: LevelUi): void {
  regions.title.append(html("h1", {}, level.title));
  actions.push({ label: "All levels", icon: "back", place: regions.title, run: () => go() });

  /** The last input was an Esc that had nothing to close. */
  let armed = false;

  function keyDown(event: KeyboardEvent) {
    const wasArmed = armed;
    armed = false;
    if (event.key !== "Escape" || event.repeat || document.querySelector("dialog[open]")) return;
    if (isBusy()) cancelTask();
    // In a field, it gives the keys back to the scene.
    else if (!isGameKey(event)) engine.canvas.focus();
    else if (!dismissError() && !escapeHandlers.some((close) => close())) {
      // A game that binds Esc, as for its menu, keeps it.
      if (isBound(inputOf(engine.world), "Escape")) return;
      armed = !wasArmed;
      // The event goes on to the engine, which takes focus from the scene.
      return armed ? showNote("Esc again to leave, or Tab to the controls") : void go();
    }
    event.stopPropagation();
  }
  addEventListener("keydown", keyDown, { signal, capture: true });
  addEventListener("pointerdown", () => (armed = false), { signal, capture: true });

  // The scene has no focus ring, which would frame every picture, so arriving by Tab is announced.
  const announce = ({ key, shiftKey }: KeyboardEvent) => key === "Tab" && shiftKey && showNote("Keys go to the scene");
  engine.canvas.addEventListener("keyup", announce, { signal });
}
