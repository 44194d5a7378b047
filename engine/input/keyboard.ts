// Keyboard events. Keys are left alone while the user types, in a dialog, or with a browser's modifier down.

import { isBound, press, type Input } from "./input.ts";

const TYPING =
  "textarea, select, dialog, [contenteditable], input:not([type=checkbox], [type=radio], [type=range], [type=file], [type=button])";

/** Keys that move focus, scroll, or work a widget. The scene gets them only while nothing else has focus. */
const NAVIGATION = /^(Arrow|Page|Home$|End$|Enter$| $)/;

const isIn = (target: EventTarget | null, selector: string) => target instanceof Element && !!target.closest(selector);

/** Whether a key press is meant for the game rather than for the browser or a field. */
export function isGameKey(event: KeyboardEvent): boolean {
  const { ctrlKey, metaKey, altKey, target } = event;
  // Windows reports AltGr, which types ordinary characters, as Ctrl and Alt.
  const modified = metaKey || ((ctrlKey || altKey) && !event.getModifierState("AltGraph"));
  return !modified && !isIn(target, TYPING);
}

/** Whether the key and each modifier that is down are bound to actions, as in a game that crouches with Ctrl. */
function isBoundChord(input: Input, event: KeyboardEvent): boolean {
  const isFree = (name: string) =>
    !event.getModifierState(name) || isBound(input, `${name}Left`) || isBound(input, `${name}Right`);
  return isBound(input, event.code) && ["Control", "Alt", "Meta"].every(isFree) && !isIn(event.target, TYPING);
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
    if (!isGameKey(event) && !isBoundChord(input(), event)) return;
    const focused = event.target === canvas;
    // Escape and Shift+Tab always move focus away, so binding Tab is no keyboard trap.
    if (event.key === "Escape" && focused) canvas.blur();
    if (event.key === "Tab" && (event.shiftKey || !focused)) return;
    if (NAVIGATION.test(event.key) && !focused && event.target !== document.body) return;
    if (event.repeat) input().held.add(event.code);
    else press(input(), event.code);
    input().device = "keyboard";
    if (use(event)) event.preventDefault();
  }

  const early = { signal, capture: true };
  addEventListener("keydown", keyDown, { signal });
  addEventListener("keyup", (event) => input().held.delete(event.code), early);
  // The page gets no key-up while one of the browser's own popups has the keys: a dropdown, a picker or a context menu.
  const releaseFor = ({ target }: Event) => isIn(target, `${TYPING}, [popover], [type=file]`) && releaseAll();
  for (const type of ["focusin", "pointerdown", "click", "beforetoggle"]) addEventListener(type, releaseFor, early);
  addEventListener("contextmenu", (event) => event.defaultPrevented || releaseAll(), { signal });
  addEventListener("blur", releaseAll, { signal });
  document.addEventListener("visibilitychange", releaseAll, { signal });
}
