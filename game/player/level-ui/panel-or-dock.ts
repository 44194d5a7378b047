// A small screen shows the panel or the dock, whichever opened last. The styles hide the other, which keeps its state.

import type { LevelUi } from "./level-ui.ts";

type Part = "panel" | "dock";

/** Whether the part is open, but hidden to make room for the other. */
export const isDisplaced = ({ regions }: LevelUi, part: Part): boolean =>
  !regions.panel.hidden && regions.dock.hasChildNodes() && getComputedStyle(regions[part]).display === "none";

export function bringToFront(ui: LevelUi, part: Part): void {
  const other = part === "panel" ? "dock" : "panel";
  const hadFocus = ui.regions[other].contains(document.activeElement);
  ui.regions.root.classList.toggle("panel-in-front", part === "panel");
  if (hadFocus && isDisplaced(ui, other)) ui.engine.canvas.focus();
}
