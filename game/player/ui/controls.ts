// The small controls that screens share.

import { html, type Child } from "./dom.ts";
import { icon, type IconName } from "./icons.ts";

export const button = (label: string, onclick: () => unknown, kind = "secondary"): HTMLButtonElement =>
  html("button", { type: "button", class: kind, onclick }, label);

export const iconButton = (label: string, name: IconName, onclick?: () => unknown, kind = "tool"): HTMLButtonElement =>
  html("button", { type: "button", class: kind, "aria-label": label, onclick }, icon(name));

export const closeButton = (onclick: () => unknown): HTMLElement => iconButton("Close", "close", onclick, "tool close");

/** An icon button with a tooltip. */
export function tool(label: string, name: IconName, onclick: () => unknown): HTMLButtonElement {
  const made = iconButton(label, name, onclick);
  made.dataset.tip = label;
  return made;
}

export const numberInput = (label: string, onchange?: () => void): HTMLInputElement =>
  html("input", { type: "number", step: "any", inputmode: "decimal", "aria-label": label, onchange });

export const labelled = (...content: Child[]): HTMLElement => html("label", { class: "field" }, ...content);
