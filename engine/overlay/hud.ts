// DOM elements over the canvas: Hud text, and on touch screens the action buttons and the virtual stick.

import { Hud } from "../components/hud.ts";
import type { ValuesOf } from "../core/component.ts";
import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import { inputOf, press, type Input } from "../input/input.ts";
import { buttonControl } from "../input/controls.ts";

const LAYER = `position:absolute;overflow:hidden;pointer-events:none;user-select:none;container-type:size;color:#fff;
  font:600 16px/1.3 Inter,system-ui,sans-serif;font-variant-numeric:tabular-nums;text-shadow:0 0 2px #000c,0 1px 3px #000a,0 0 .6em #0006`;
const CARD = "background:#121920d9;padding:.7em 1.3em;border-radius:.7em;text-shadow:none";
const BUTTONS = "position:absolute;right:16px;bottom:88px;display:grid;gap:12px";
const BUTTON = `min-width:64px;height:64px;border-radius:32px;border:1.5px solid #fff8;background:#0b142266;color:inherit;
  font:inherit;font-size:13px;pointer-events:auto;touch-action:none`;
const STICK = "position:absolute;box-sizing:border-box;border-radius:50%;translate:-50% -50%";

function element(tag: string, style: string, textContent = ""): HTMLElement {
  const made = Object.assign(document.createElement(tag), { textContent });
  made.style.cssText = style;
  return made;
}

function styleOf({ at: [x, y], size, color, panel }: ValuesOf<typeof Hud>): string {
  // The text is anchored at the same fraction of its own box, so text at an edge stays on the canvas.
  return `position:absolute;left:${100 * x}%;top:min(${100 * y}%,100% - var(--hud-floor,0px));
    translate:${-100 * x}% ${-100 * y}%;width:max-content;max-width:92%;box-sizing:border-box;white-space:pre-wrap;
    text-align:${x < 0.25 ? "left" : x > 0.75 ? "right" : "center"};
    font-size:max(13px,${size}cqmin);color:rgb(${color.map((part) => 255 * part).join()});${panel ? CARD : ""}`;
}

function buttonsFor(input: Input): HTMLElement[] {
  return Object.entries(input.actions).flatMap(([name, { button: label }]) => {
    if (label === undefined) return [];
    const button = element("button", BUTTON, label);
    button.onpointerdown = () => press(input, buttonControl(name));
    button.onpointerup = button.onpointerleave = () => input.held.delete(buttonControl(name));
    return [button];
  });
}

function showStick([base, knob]: HTMLElement[], { drag, device, capturedByGame }: Input): void {
  base.hidden = knob.hidden = !drag || device !== "touch" || !capturedByGame;
  if (!drag) return;
  const circle = (x: number, y: number, width: number) =>
    `${STICK};left:${x}px;top:${y}px;width:${width}px;height:${width}px`;
  base.style.cssText = `${circle(drag.x, drag.y, 2 * drag.radius)};border:1.5px solid #fff6`;
  knob.style.cssText = `${circle(drag.x + drag.right * drag.radius, drag.y + drag.down * drag.radius, 40)};background:#fff6`;
}

/** Returns the function that updates the elements. They are removed when `signal` aborts. */
export function createHud(canvas: HTMLCanvasElement, signal: AbortSignal): (world: World) => void {
  const layer = Object.assign(element("div", LAYER), { className: "ridgeline-hud" });
  const buttons = element("div", BUTTONS);
  const stick = [element("div", ""), element("div", "")];
  const lines = new Map<Entity, { node: HTMLElement; values?: ValuesOf<typeof Hud> }>();
  let shown: Input | undefined;
  layer.append(buttons, ...stick);
  signal.addEventListener("abort", () => layer.remove());

  return (world) => {
    const input = inputOf(world);
    if (shown !== input) buttons.replaceChildren(...buttonsFor((shown = input)));
    const visible = world.query(Hud).filter((entity) => {
      const { text, device } = world.get(entity, Hud);
      return text && (device === "any" || device === input.device);
    });
    if (visible.length === 0 && Object.keys(input.actions).length === 0) return layer.remove();
    if (!layer.isConnected) canvas.after(layer);
    Object.assign(layer.style, {
      position: getComputedStyle(canvas).position === "fixed" ? "fixed" : "absolute",
      left: `${canvas.offsetLeft}px`,
      top: `${canvas.offsetTop}px`,
      width: `${canvas.offsetWidth}px`,
      height: `${canvas.offsetHeight}px`,
    });
    buttons.style.display = input.device === "touch" ? "grid" : "none";
    showStick(stick, input);

    for (const [entity, { node }] of lines) if (!visible.includes(entity) && lines.delete(entity)) node.remove();
    for (const entity of visible) {
      const values = world.get(entity, Hud);
      const { node, values: old } = lines.get(entity) ?? { node: layer.appendChild(element("div", "")) };
      if (old === values) continue;
      node.textContent = values.text;
      node.style.cssText = styleOf(values);
      lines.set(entity, { node, values });
    }
  };
}
