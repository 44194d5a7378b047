// The action buttons and the virtual stick of a touch screen. They are the page's alone, and never recorded.

import { buttonControl } from "../input/controls.ts";
import { press, type Input } from "../input/input.ts";

const BUTTONS = "position:absolute;right:16px;bottom:88px;display:grid;gap:12px";
const BUTTON = `min-width:64px;height:64px;border-radius:32px;border:1.5px solid #fff8;background:#0b142266;color:inherit;
  font:inherit;font-size:13px;pointer-events:auto;touch-action:none`;
const STICK = "position:absolute;box-sizing:border-box;border-radius:50%;translate:-50% -50%";

export function element(tag: string, style: string, textContent = ""): HTMLElement {
  const made = Object.assign(document.createElement(tag), { textContent });
  made.style.cssText = style;
  return made;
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

/** Returns the function that updates them. */
export function createTouchControls(layer: HTMLElement): (input: Input) => void {
  const buttons = element("div", BUTTONS);
  const stick = [element("div", ""), element("div", "")];
  let shown: Input | undefined;
  layer.append(buttons, ...stick);
  return (input) => {
    if (shown !== input) buttons.replaceChildren(...buttonsFor((shown = input)));
    buttons.style.display = input.device === "touch" ? "grid" : "none";
    showStick(stick, input);
  };
}
