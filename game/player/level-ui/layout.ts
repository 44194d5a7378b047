// Sizes the canvas to the space that the panel and the dock leave, and keeps the controls clear of inset views
// and of the picture's text.

import { Camera } from "ridgeline";
import { activeCameras } from "ridgeline/tools";
import { onResize } from "../ui/dom.ts";
import { placeMessages } from "../ui/messages.ts";
import type { LevelUi } from "./level-ui.ts";

/** In pixels. */
const [MARGIN, GAP] = [12, 6];
/** The parts of the picture's overlay that stay in one place. */
const FIXED_TEXT = '[data-sprite]:not([data-sprite$="scrim"], [data-sprite^="label"])';

export function layout({ engine, world, regions, signal, on, watch }: LevelUi): void {
  const { root, scene, camera, thumbs, cardArea, splitRow } = regions;
  const stage = cardArea.parentElement!;
  const { errors, notes } = placeMessages(stage, signal);
  const insets = () =>
    activeCameras(world)
      .slice(1)
      .map((inset) => world.get(inset, Camera).viewport);

  /** The corner that the insets at the bottom left take up, in pixels. */
  function insetCorner() {
    const low = insets().filter(([x, y]) => x < 0.5 && y < 0.5);
    return {
      right: Math.max(0, ...low.map(([x, , across]) => (x + across) * scene.clientWidth)),
      top: Math.min(Infinity, ...low.map(([, y, , tall]) => (1 - y - tall) * scene.clientHeight)),
    };
  }

  /** The view bar, the sticks and the notes move aside, and the cards end above. A bar that cannot goes below the scene. */
  function avoidInsets(): void {
    const { right, top } = insetCorner();
    const parent = right > 0 && right + camera.offsetWidth + 2 * MARGIN > scene.clientWidth ? root : stage;
    if (camera.parentElement !== parent) parent.append(camera);
    camera.style.marginLeft = parent === root ? "" : `${right}px`;
    notes.style.marginLeft = thumbs.style.marginLeft = `${right}px`;
    cardArea.style.maxHeight = right > 0 ? `${Math.max(0, top - cardArea.offsetTop - GAP)}px` : "";
  }

  /** A note goes in the lowest row that the picture's text leaves free, if there is one. */
  function liftNotes(): void {
    notes.style.marginBottom = "";
    if (!notes.hasChildNodes()) return;
    const { bottom: lowest, height } = notes.getBoundingClientRect();
    const texts = [...document.querySelectorAll(FIXED_TEXT)].map((text) => text.getBoundingClientRect());
    let bottom = lowest;
    for (const text of texts.sort((a, b) => b.bottom - a.bottom))
      if (text.top < bottom && text.bottom > bottom - height) bottom = text.top - GAP;
    if (bottom - height > cardArea.getBoundingClientRect().top + MARGIN)
      notes.style.marginBottom = `${lowest - bottom}px`;
  }

  let sticksHeight = 0;
  function update(): void {
    // First, since a bar that goes below the scene shortens it.
    avoidInsets();
    Object.assign(engine.canvas.style, { width: `${scene.clientWidth}px`, height: `${scene.clientHeight}px` });
    if (thumbs.offsetHeight === sticksHeight) return;
    // The picture's text makes room for the sticks, in the next frame.
    sticksHeight = thumbs.offsetHeight;
    document.body.style.setProperty("--sticks-height", `${sticksHeight}px`);
    world.wake();
  }

  onResize([scene, camera, thumbs, errors], signal, update);
  onResize([notes], signal, liftNotes);
  on("frame", liftNotes);
  watch(() => [insets(), splitRow.hidden].join(), update);
  signal.addEventListener("abort", () => {
    notes.removeAttribute("style");
    Object.assign(engine.canvas.style, { width: "", height: "" });
    document.body.style.removeProperty("--sticks-height");
  });
}
