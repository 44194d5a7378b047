// Flying by touch: a stick for the left thumb, and up and down for the right.

import { Controls } from "ridgeline";
import { controlledCamera, inputOf } from "ridgeline/tools";
import { html } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import type { LevelUi } from "./level-ui.ts";

/** How far the knob travels, in pixels. */
const TRAVEL = 36;

/** `push` gets right and up from the pad's centre, no longer than 1, and zeros when it is let go. */
function pad(name: string, push: (right: number, up: number) => void, ...marks: Element[]): HTMLElement {
  const knob = html("i");
  const element = html("div", { class: `pad ${name}`, "aria-hidden": "true" }, ...marks, knob);
  const place = (right: number, up: number) => {
    knob.style.setProperty("--right", `${right * TRAVEL}px`);
    knob.style.setProperty("--down", `${-up * TRAVEL}px`);
    push(right, up);
  };
  const follow = ({ pointerId, clientX, clientY }: PointerEvent) => {
    if (!element.hasPointerCapture(pointerId)) return;
    const { x, y, width, height } = element.getBoundingClientRect();
    const [right, up] = [clientX - x - width / 2, y + height / 2 - clientY];
    const length = Math.max(TRAVEL, Math.hypot(right, up));
    place(right / length, up / length);
  };
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    follow(event);
  });
  element.addEventListener("pointermove", follow);
  element.addEventListener("lostpointercapture", () => place(0, 0));
  return element;
}

export function touchSticks({ world, regions: { thumbs }, watch }: LevelUi): void {
  const camera = controlledCamera(world);
  if (camera === undefined) return;
  const input = inputOf(world);
  thumbs.append(
    pad("stick", (right, forward) => (input.stick = [right, input.stick[1], forward])),
    pad("lift", (_, up) => (input.stick[1] = up), icon("up"), icon("down")),
  );
  watch(
    () => world.get(camera, Controls).mode === "fly",
    (flying) => {
      thumbs.hidden = !flying;
      if (!flying) input.stick = [0, 0, 0];
    },
  );
}
