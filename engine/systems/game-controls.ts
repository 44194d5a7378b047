// Connects a game to the mouse, drags and the touch screen's controls. They load with the overlay.

import { playingReel } from "../animation/reel.ts";
import type { World } from "../core/world.ts";
import { listenToDrags } from "../input/drags.ts";
import { inputOf } from "../input/input.ts";
import { isGameKey } from "../input/keyboard.ts";
import { listenToMouse } from "../input/mouse.ts";
import { element } from "../overlay/layer.ts";
import { createTouchControls } from "../overlay/touch-controls.ts";
import { MENU_CONTROLS, openMenu } from "../timestep/menu.ts";

const HINT = `position:absolute;left:50%;top:68%;translate:-50%;padding:8px 16px;border-radius:18px;background:#121920d9;
  font-size:14px;white-space:nowrap`;

/** Returns the function to call in each frame, with the layer's height and whether the engine has suspended the game. */
export function connectGameControls(
  canvas: HTMLCanvasElement,
  layer: HTMLElement,
  world: () => World,
  signal: AbortSignal,
): (height: number, suspended: boolean) => void {
  const updateLock = listenToMouse(canvas, world, signal);
  listenToDrags(canvas, world, signal);
  const showTouchControls = createTouchControls(layer);
  const hint = layer.appendChild(element("div", HINT));

  // A menu's keys would also scroll the page.
  function keepMenuKey(event: KeyboardEvent) {
    const atScene = event.target === canvas || event.target === document.body;
    if (atScene && isGameKey(event) && MENU_CONTROLS.has(event.code) && openMenu(world()) !== undefined)
      event.preventDefault();
  }
  addEventListener("keydown", keepMenuKey, { signal });

  return (height, suspended) => {
    const takesInput = openMenu(world()) === undefined && !playingReel(world());
    showTouchControls(world(), height, takesInput);
    const waiting = updateLock(inputOf(world()).capturedByGame && takesInput && !suspended);
    if (hint.hidden === waiting)
      Object.assign(hint, { hidden: !waiting, textContent: waiting ? "Click to look around" : "" });
  };
}
