// A modal sheet. The browser holds focus inside it, closes it on Esc, and gives focus back.

import { closeButton } from "./controls.ts";
import { html, type Child } from "./dom.ts";
import { uiRoot } from "./root.ts";

/** It leaves the page when it is closed, or when `signal` aborts. */
export function showDialog(title: string, signal: AbortSignal, ...content: Child[]): HTMLDialogElement {
  const close = (): void => dialog.close();
  const dialog = html(
    "dialog",
    { class: "surface", "aria-label": title, closedby: "any", tabindex: -1 },
    html("header", {}, html("h2", {}, title), closeButton(close)),
    ...content,
  );
  signal.addEventListener("abort", close);
  dialog.addEventListener("close", () => {
    signal.removeEventListener("abort", close);
    dialog.remove();
  });
  uiRoot.append(dialog);
  dialog.showModal();
  if (!dialog.querySelector("[autofocus]")) dialog.focus();
  return dialog;
}
