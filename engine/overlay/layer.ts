// The element over the canvas. Each sprite is a box that holds its picture, and its text for screen readers.

import type { PaintedSprite } from "./paint.ts";

const LAYER = `position:absolute;overflow:hidden;pointer-events:none;user-select:none;color:#fff;
  font:600 16px/1.3 Inter,system-ui,sans-serif`;
const SPRITE = "position:absolute;left:0;top:0";
const TEXT = "position:absolute;inset:0;overflow:hidden;opacity:0;white-space:pre-wrap;font-size:1px";

export function element(tag: string, style: string, textContent = ""): HTMLElement {
  const made = Object.assign(document.createElement(tag), { textContent });
  made.style.cssText = style;
  return made;
}

export function createLayer(canvas: HTMLCanvasElement) {
  const layer = Object.assign(element("div", LAYER), { className: "ridgeline-hud" });
  const insets = ["floor", "ceiling"].map((name) =>
    layer.appendChild(element("div", `position:absolute;height:var(--hud-${name},0px)`)),
  );
  const sprites = layer.appendChild(element("div", "position:absolute;inset:0;isolation:isolate"));
  const nodes = new Map<string, HTMLElement>();

  /** Lays it over the canvas, and gives its size and the page's insets in CSS pixels. */
  function fit() {
    if (!layer.isConnected) canvas.after(layer);
    const { offsetLeft, offsetTop, offsetWidth: width, offsetHeight: height } = canvas;
    Object.assign(layer.style, {
      position: getComputedStyle(canvas).position === "fixed" ? "fixed" : "absolute",
      left: `${offsetLeft}px`,
      top: `${offsetTop}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    const [floor, ceiling] = insets.map(({ offsetHeight }) => offsetHeight);
    return { width, height, floor, ceiling };
  }

  function place({ id, box, bounds, canvas: picture, opacity, text = "", moving }: PaintedSprite, order: number) {
    if (!nodes.has(id)) {
      const added = sprites.appendChild(element("div", ""));
      added.append(element("div", TEXT), Object.assign(picture, { ariaHidden: "true" }));
      added.dataset.sprite = id;
      nodes.set(id, added);
    }
    const node = nodes.get(id)!;
    if (node.firstChild!.textContent !== text) node.firstChild!.textContent = text;
    const [x, y] = moving ? [box.x, box.y] : [Math.round(box.x), Math.round(box.y)];
    node.style.cssText = `${SPRITE};width:${box.width}px;height:${box.height}px;translate:${x}px ${y}px;
      opacity:${opacity};z-index:${order}`;
    // `all` undoes the page's rules for its own canvas.
    // A moving picture is shrunk by the compositor, so that it is resampled once.
    const scale = moving ? bounds.width / picture.width : 1;
    picture.style.cssText = `all:unset;${SPRITE};width:${bounds.width / scale}px;height:${bounds.height / scale}px;
      transform-origin:0 0;transform:translate(${bounds.x - x}px,${bounds.y - y}px) scale(${scale});
      will-change:${moving ? "transform" : "auto"}`;
  }

  function show(shown: readonly PaintedSprite[]) {
    const ids = new Set(shown.map(({ id }) => id));
    for (const [id, node] of nodes) if (!ids.has(id) && nodes.delete(id)) node.remove();
    shown.forEach(place);
  }
  return { element: layer, fit, show };
}
