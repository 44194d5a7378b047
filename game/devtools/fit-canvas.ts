// Keeps a canvas that fills the window out from under the panel and the timeline. Any other layout is the page's own.

import type { LevelUi } from "../player/level-ui/level-ui.ts";
import { onResize } from "../player/ui/dom.ts";

export function fitCanvas({ engine: { canvas }, regions: { root, scene }, signal }: LevelUi): void {
  const { maxWidth, maxHeight } = canvas.style;
  const restore = () => Object.assign(canvas.style, { maxWidth, maxHeight });
  onResize([scene], signal, () => {
    restore();
    if (canvas.clientWidth < root.clientWidth || canvas.clientHeight < root.clientHeight) return;
    if (scene.clientWidth < root.clientWidth) canvas.style.maxWidth = `${scene.clientWidth}px`;
    if (scene.clientHeight < root.clientHeight) canvas.style.maxHeight = `${scene.clientHeight}px`;
  });
  signal.addEventListener("abort", restore);
}
