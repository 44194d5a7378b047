// Sizes the canvas to the space that the panel and the dock leave, and keeps the controls clear of inset views.

import { Camera } from "ridgeline";
import { activeCameras } from "ridgeline/tools";
import type { LevelUi } from "./level-ui.ts";

/** Room for an inset's caption, in pixels. */
const CAPTION = 28;
const LOW_SCENE = 400;

export function layout({ engine, world, regions, signal, watch }: LevelUi): void {
  const { scene, camera, thumbs, cards } = regions;
  const insets = () =>
    activeCameras(world)
      .slice(1)
      .map((inset) => world.get(inset, Camera).viewport);

  /** Raises a region over any inset beneath it. Those above it in the column rise with it. */
  function avoidInsets(region: HTMLElement): void {
    region.style.marginBottom = region.style.marginLeft = "";
    if (region.offsetWidth === 0) return;
    const [box, { width, height }] = [region.getBoundingClientRect(), scene.getBoundingClientRect()];
    const beneath = insets().filter(
      ([x, y, across]) => y < 0.5 && x * width < box.right && (x + across) * width > box.left,
    );
    const top = Math.min(...beneath.map(([, y, , tall]) => (1 - y - tall) * height - CAPTION));
    if (top >= box.bottom) return;
    // Where the scene is low, the sticks move aside instead.
    const right = Math.max(...beneath.map(([x, , across]) => (x + across) * width));
    if (region === thumbs && height < LOW_SCENE) region.style.marginLeft = `${right}px`;
    else region.style.marginBottom = `${box.bottom - top}px`;
  }

  function update(): void {
    Object.assign(engine.canvas.style, { width: `${scene.clientWidth}px`, height: `${scene.clientHeight}px` });
    document.body.style.setProperty("--scene-width", `${scene.clientWidth}px`);
    for (const region of [camera, thumbs, cards]) avoidInsets(region);
  }

  const sizes = new ResizeObserver(update);
  for (const region of [scene, camera]) sizes.observe(region);
  watch(() => [insets(), thumbs.hidden].join(), update);
  signal.addEventListener("abort", () => {
    sizes.disconnect();
    Object.assign(engine.canvas.style, { width: "", height: "" });
    document.body.style.removeProperty("--scene-width");
  });
}
