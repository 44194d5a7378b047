// The small controls that the studio's screens share.

import { html, type Child } from "../player/ui/dom.ts";
import { icon, type IconName } from "../player/ui/icons.ts";

export const button = (label: string, onclick: () => unknown, kind = "secondary"): HTMLButtonElement =>
  html("button", { type: "button", class: kind, onclick }, label);

export const tool = (label: string, name: IconName, onclick: () => unknown): HTMLButtonElement =>
  html("button", { type: "button", class: "tool", "aria-label": label, "data-tip": label, onclick }, icon(name));

export const numberInput = (label: string, onchange?: () => void): HTMLInputElement =>
  html("input", { type: "number", step: "any", inputmode: "decimal", "aria-label": label, onchange });

export const field = (...content: Child[]): HTMLElement => html("label", { class: "field" }, ...content);

/** "1:05" */
export const minutes = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
