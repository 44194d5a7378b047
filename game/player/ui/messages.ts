// A toast that fades, and an error that stays until it is closed. Each replaces the last of its kind.

import { closeButton } from "./controls.ts";
import { html, type Child } from "./dom.ts";
import { uiRoot } from "./root.ts";

const NOTE_MS = 1600;
const MS_PER_LETTER = 35;

const notes = html("div", { class: "notes", role: "status" });
const errors = html("div", { class: "errors", role: "alert" });
const floating = uiRoot.appendChild(html("div", { class: "messages" }, errors, notes));
let fading: number | undefined;

/** Lets a layout give the messages rows of their own until `signal` aborts. Otherwise they float over the page. */
export function placeMessages(parent: HTMLElement, signal: AbortSignal) {
  parent.append(errors, notes);
  signal.addEventListener("abort", () => floating.append(errors, notes));
  return { errors, notes };
}

export function showNote(text: string): void {
  notes.replaceChildren(html("p", { class: "note surface" }, text));
  clearTimeout(fading);
  fading = window.setTimeout(() => notes.replaceChildren(), NOTE_MS + MS_PER_LETTER * text.length);
}

/** `action` is something that the user can do about it on the spot. */
export function showError(error: unknown, action?: Child): void {
  const text = error instanceof Error ? error.message : String(error);
  errors.replaceChildren(
    html("div", { class: "error surface" }, html("p", {}, text), closeButton(dismissError), action),
  );
}

/** Returns whether there was one. */
export function dismissError(): boolean {
  const shown = errors.hasChildNodes();
  errors.replaceChildren();
  return shown;
}

export function clearMessages(): void {
  dismissError();
  notes.replaceChildren();
}
