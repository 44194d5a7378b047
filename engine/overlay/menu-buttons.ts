// Invisible buttons over a Menu's painted ones, for the pointer and for screen readers.

import type { World } from "../core/world.ts";
import { gameInputOf } from "../input/game-input.ts";
import { inputOf } from "../input/input.ts";
import { element } from "./layer.ts";
import { menuItemId, type MenuContent } from "./menu.ts";
import type { Sprite } from "./sprite.ts";

const BUTTON =
  "all:unset;position:absolute;opacity:0;overflow:hidden;pointer-events:auto;cursor:pointer;touch-action:none";

/** Returns the function that fits them to the sprites. */
export function createMenuButtons(
  layer: HTMLElement,
  canvas: HTMLCanvasElement,
  world: () => World,
): (menu: MenuContent | undefined, sprites: readonly Sprite[]) => void {
  const group = layer.appendChild(element("div", ""));

  function createButton(index: number): HTMLElement {
    // The scene keeps the focus, since the arrow keys reach a menu through it.
    const button = Object.assign(element("button", ""), { type: "button", tabIndex: -1 });
    button.onmousedown = (event) => event.preventDefault();
    button.onpointermove = () => (gameInputOf(world()).hovered = index);
    button.onpointerdown = ({ pointerType }) => {
      inputOf(world()).device = pointerType === "touch" ? "touch" : "keyboard";
      gameInputOf(world()).hovered = index;
    };
    button.onclick = () => {
      gameInputOf(world()).clicked = index;
      canvas.focus({ preventScroll: true });
    };
    return group.appendChild(button);
  }

  return (menu, sprites) => {
    const items = sprites.length > 0 ? (menu?.items ?? []) : [];
    while (group.children.length > items.length) group.lastChild!.remove();
    items.forEach((item, index) => {
      const button = (group.children.item(index) as HTMLElement | null) ?? createButton(index);
      const { x, y, width, height } = sprites.find(({ id }) => id === menuItemId(index))!.box;
      if (button.textContent !== item) button.textContent = item;
      button.ariaCurrent = String(index === menu?.selected);
      button.style.cssText = `${BUTTON};left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
    });
  };
}
