// Keyboard events. Keys are left alone while the user types, in a dialog, or with a browser's modifier down.

import { press, type Input } from "./input.ts";

const TYPING =
  "textarea, select, dialog, [contenteditable], input:not([type=checkbox], [type=radio], [type=range], [type=file], [type=button])";

/** Keys that move focus, scroll, or work a widget. The scene gets them only while nothing else has focus. */
const NAVIGATION = /^(Arrow|Page|Home$|End$|Enter$| $)/;

/** Whether a key press is meant for the game rather than for the browser or a field. */
export function isGameKey(event: KeyboardEvent): boolean {
  const { ctrlKey, metaKey, altKey, target } = event;
  // Windows reports AltGr, which types ordinary characters, as Ctrl and Alt.
  const modified = metaKey || ((ctrlKey || altKey) && !event.getModifierState("AltGraph"));
  return !modified && !(target instanceof Element && target.closest(TYPING));
}

/** `use` returns whether it handled the key. */
export function listenToKeys(
  canvas: HTMLCanvasElement,
  input: () => Input,
  use: (event: KeyboardEvent) => boolean,
  signal: AbortSignal,
): void {
  if (!canvas.hasAttribute("tabindex")) {
    canvas.tabIndex = 0;
    signal.addEventListener("abort", () => canvas.removeAttribute("tabindex"));
  }
  const releaseAll = () => input().held.clear();

  function keyDown(event: KeyboardEvent) {
    // macOS sends no key-up for keys released while Command is down.
    if (event.metaKey) releaseAll();
    if (!isGameKey(event)) return;
    const focused = event.target === canvas;
    // Escape and Shift+Tab always move focus away, so binding Tab is no keyboard trap.
    if (event.key === "Escape" && focused) canvas.blur();
    if (event.key === "Tab" && (event.shiftKey || !focused)) return;
    if (NAVIGATION.test(event.key) && !focused && event.target !== document.body) return;
    press(input(), event.code);
    input().device = "keyboard";
    if (use(event)) event.preventDefault();
  }

  window.addEventListener("keydown", keyDown, { signal });
  window.addEventListener("keyup", (event) => input().held.delete(event.code), { signal, capture: true });
  window.addEventListener("blur", releaseAll, { signal });
  document.addEventListener("visibilitychange", releaseAll, { signal });
}
