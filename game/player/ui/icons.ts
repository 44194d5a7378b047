// Line icons on a 24-unit grid.

import { svg } from "./dom.ts";

const STROKES = {
  back: "M14.5 6l-6 6 6 6",
  clear:
    "M9.5 18.5l-4-4a1.4 1.4 0 0 1 0-2L12 6a1.4 1.4 0 0 1 2 0l4.5 4.5a1.4 1.4 0 0 1 0 2l-6 6zM8.5 9.5L15 16M12.5 18.5H19",
  close: "M7 7l10 10M17 7L7 17",
  down: "M6 9.5l6 6 6-6",
  up: "M6 14.5l6-6 6 6",
  help: "M9 9.2a3 3 0 1 1 4.6 2.5c-1 .7-1.6 1.2-1.6 2.5M12 17.8v.1",
  history: "M12 5a7 7 0 1 0 .01 0M12 8.5V12l2.5 1.8",
  more: "M6 11.3a.7.7 0 1 0 .01 0M12 11.3a.7.7 0 1 0 .01 0M18 11.3a.7.7 0 1 0 .01 0",
  open: "M4 18V7a1 1 0 0 1 1-1h4l2 2h6a1 1 0 0 1 1 1v2M4 18l2.6-7H21l-2.6 7z",
  panel: "M4 8h8m4 0h4M4 16h4m4 0h8M14 6a2 2 0 1 0 0 4 2 2 0 0 0 0-4M10 14a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  pause: "M9 6.5v11M15 6.5v11",
  play: "M8.5 6v12l9.5-6z",
  record: "M5 7h8a2 2 0 0 1 2 2v6a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V9a2 2 0 0 1 2-2M15 11l5.5-3v8L15 13",
  redo: "M15.5 6l3.5 3.5-3.5 3.5M19 9.5H9.5a4.2 4.2 0 0 0 0 8.5H13",
  report: "M7 4h7l4 4v11a1 1 0 0 1-1 1H7a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1M9.5 12h5M9.5 15.5h5",
  reset: "M5.5 13a6.6 6.6 0 1 0 1.8-5.5L5 10m0-4.5V10h4.5",
  ridge: "M2 18L8.5 7l4 6.5L15 10l7 8",
  save: "M12 4.5v10M8 11l4 4 4-4M5 16v2a1 1 0 0 0 1 1h12a1 1 0 0 0 1-1v-2",
  sideways: "M9 8.5L5.5 12 9 15.5M15 8.5l3.5 3.5-3.5 3.5",
  silent: "M4 10v4h3l4.5 4V6L7 10zM16 10l4 4m0-4l-4 4",
  sound: "M4 10v4h3l4.5 4V6L7 10zM15 9.5a3.6 3.6 0 0 1 0 5M17.7 7a7.2 7.2 0 0 1 0 10",
  split: "M12 4v16M9 6.5H5a1 1 0 0 0-1 1v9a1 1 0 0 0 1 1h4M15 6.5h4a1 1 0 0 1 1 1v9a1 1 0 0 1-1 1h-4",
  timeline: "M3 12h4.5m9 0H21M12 7.5l4.5 4.5-4.5 4.5L7.5 12z",
  trash: "M5.5 7.5h13M10 7.5V5h4v2.5M7.5 7.5l.7 11.5h7.6l.7-11.5",
  undo: "M8.5 6L5 9.5 8.5 13M5 9.5h9.5a4.2 4.2 0 0 1 0 8.5H11",
};

export type IconName = keyof typeof STROKES;

export const icon = (name: IconName): SVGElement =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: STROKES[name] }));
