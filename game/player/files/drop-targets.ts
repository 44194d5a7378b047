// While files are dragged over the page, shows the level's slots as places to drop them.

import "./files.css";
import type { Engine } from "ridgeline";
import { html } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";

function targets({ level: { slots } }: Engine): HTMLElement {
  const tiles = Object.entries(slots).map(([slot, { label }]) =>
    html("div", { class: "slot", "data-slot": slot }, label),
  );
  return html(
    "div",
    { class: "dropping" },
    html(
      "div",
      { class: "slot anywhere" },
      icon("ridge"),
      html("h2", {}, "Drop to open"),
      html("p", {}, "Heights, a route, music, a picture to drape, a mesh, a sky or a level"),
    ),
    tiles.length > 0 && html("p", { class: "caption" }, "Or say what it is for"),
    html("div", { class: "slots" }, ...tiles),
  );
}

export function showDropTargets(engine: Engine): void {
  let sheet: HTMLElement | undefined;
  let entered: EventTarget | null = null;
  const hide = () => {
    sheet?.remove();
    sheet = undefined;
  };

  addEventListener("dragenter", ({ dataTransfer, target }) => {
    if (!dataTransfer?.types.includes("Files")) return;
    entered = target;
    sheet ??= document.body.appendChild(targets(engine));
    const over = target instanceof HTMLElement && target.dataset.slot ? target : sheet.firstChild;
    for (const slot of sheet.querySelectorAll(".slot")) slot.classList.toggle("over", slot === over);
  });
  // The next element is entered before the last is left, so leaving the latest one is leaving the window.
  addEventListener("dragleave", ({ target }) => target === entered && hide());
  addEventListener("drop", hide);
}
