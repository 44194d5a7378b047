// After the mouse has worked a control, the keys go back to the scene. Someone who came by Tab keeps their place.

import type { LevelUi } from "./level-ui.ts";

const TYPED = "select, textarea, input:not([type=checkbox], [type=range])";

export function returnFocus({ engine, regions: { root } }: LevelUi): void {
  let byPointer = false;
  const toScene = () => byPointer && !document.querySelector("dialog[open]") && engine.canvas.focus();
  /** A dropdown that closes on the same choice sends no event. */
  function untilClosed(dropdown: Element, wasOpen: boolean): void {
    const isOpen = dropdown.matches(":open");
    if (isOpen) requestAnimationFrame(() => untilClosed(dropdown, true));
    else if (wasOpen && document.activeElement === dropdown) toScene();
  }
  root.addEventListener("pointerdown", ({ target }) => {
    byPointer = true;
    if (target instanceof HTMLSelectElement && CSS.supports("selector(:open)"))
      requestAnimationFrame(() => untilClosed(target, false));
  });
  root.addEventListener("keydown", ({ key, target }) => {
    const typing = (target as Element).matches(TYPED);
    if (key === "Tab" || !typing) byPointer = false;
    // After the field has taken its value.
    else if (key === "Enter")
      setTimeout(() => {
        if (document.activeElement === target) toScene();
        // The field went with its form.
        else if (document.activeElement === document.body) engine.canvas.focus();
      });
  });
  root.addEventListener("click", () => document.activeElement?.matches(TYPED) || toScene(), true);
  root.addEventListener("change", ({ target }) => (target as Element).matches("select, [type=checkbox]") && toScene());
}
