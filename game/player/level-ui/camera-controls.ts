// The camera's mode, the Object / Camera switch, and resetting the view.

import { Animator, Controls } from "ridgeline";
import { controlledCamera, property, resetView } from "ridgeline/tools";
import { html } from "../ui/dom.ts";
import { showNote } from "../ui/messages.ts";
import { humanize } from "../ui/format.ts";
import type { LevelUi } from "./level-ui.ts";

const TIPS: Record<string, string> = {
  auto: "The level’s own flight",
  orbit: "Drag to circle the scene",
  fly: "W A S D to fly, drag to look",
  camera: "Dragging moves the camera",
  object: "Dragging moves the object",
};

function segments(
  { watch }: LevelUi,
  label: string,
  options: string[],
  read: () => unknown,
  choose: (option: string) => unknown,
): HTMLElement {
  const buttons = options.map((option) =>
    html(
      "button",
      { type: "button", class: "tool", "data-tip": TIPS[option], onclick: () => choose(option) },
      humanize(option),
    ),
  );
  watch(read, (value) => buttons.forEach((button, i) => (button.ariaPressed = String(options[i] === value))));
  return html("div", { class: "segments", role: "group", "aria-label": label }, ...buttons);
}

export function cameraControls(ui: LevelUi): void {
  const { world, explorable, regions, actions, watch, change } = ui;
  const camera = controlledCamera(world);
  if (camera === undefined) return;
  const [mode, drag] = ["mode", "drag"].map((key) => property(world, `Controls.${key}`, camera));
  const fliesItself = mode.original === "auto" || world.has(camera, Animator);
  const modes = fliesItself ? ["auto", "orbit", "fly"] : ["orbit", "fly"];

  regions.camera.append(
    segments(
      ui,
      "Camera mode",
      modes,
      () => mode.read(),
      (option) => change({ [mode.path]: option }),
    ),
  );
  // In flight, dragging always looks around.
  const flying = () => mode.read() === "fly";
  const dragged = () => (flying() ? "camera" : drag.read());
  const setDragged = (option: string) =>
    change({ [drag.path]: option, ...(flying() && option === "object" && { [mode.path]: "orbit" }) });
  if (world.get(camera, Controls).object)
    regions.camera.append(segments(ui, "Dragging moves", ["object", "camera"], dragged, setDragged));

  // A game controls its camera unless it is paused.
  watch(
    () => explorable || world.clock.paused || mode.read() !== "auto",
    (free) => (regions.camera.hidden = !free),
  );

  function nextMode() {
    if (!explorable && !world.clock.paused && mode.read() === "auto") return showNote("Pause to move the camera");
    const next = modes[(modes.indexOf(mode.read() as string) + 1) % modes.length];
    void change({ [mode.path]: next });
    showNote(`Camera: ${next}`);
  }
  function reset() {
    resetView(world);
    showNote("View reset");
  }
  actions.push(
    { label: "Next camera mode", key: "c", run: nextMode },
    { label: "Reset the view", key: "r", icon: "reset", place: regions.camera, run: reset },
  );
}
