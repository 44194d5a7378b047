// After the mouse has worked a control, the keys go back to the scene. Someone who came by Tab keeps their place.

import type { LevelUi } from "./level-ui.ts";

const TYPED = "select, textarea, input:not([type=checkbox], [type=range])";

export function returnFocus({ engine, regions: { root } }: LevelUi): void {
  let byPointer = false;
  const toScene = () => byPointer && !document.querySelector("dialog[open]") && engine.canvas.focus();
  root.addEventListener("pointerdown", () => (byPointer = true));
  root.addEventListener("keydown", ({ key, target }) => {
    const typing = (target as Element).matches(TYPED);
    if (key === "Tab" || !typing) byPointer = false;
    // After the field has taken its value.
    else if (key === "Enter") setTimeout(() => document.activeElement === target && toScene());
  });
  root.addEventListener("click", () => document.activeElement?.matches(TYPED) || toScene(), true);
  root.addEventListener("change", ({ target }) => (target as Element).matches("select, [type=checkbox]") && toScene());
}
