// The camera's mode, the Object / Camera switch, and resetting the view.

import { Animator, Controls, type Settings } from "ridgeline";
import { controlledCamera, playingReel, property, resetView } from "ridgeline/tools";
import { button } from "../ui/controls.ts";
import { html } from "../ui/dom.ts";
import { showNote } from "../ui/messages.ts";
import { humanize } from "../ui/format.ts";
import type { LevelUi } from "./level-ui.ts";

type Choose = (option: string) => Settings;

const TIPS: Record<string, string> = {
  auto: "The level’s own flight",
  orbit: "Drag to circle the scene",
  fly: "W A S D to fly, drag to look",
  camera: "Dragging moves the camera",
  object: "Dragging moves the object",
};

/** A segmented control. `choose` gives the edits for an option. */
function segments(ui: LevelUi, label: string, options: string[], read: () => unknown, choose: Choose): HTMLElement {
  const buttons = options.map((option) => {
    const made = button(humanize(option), () => ui.change(choose(option)), "tool");
    made.dataset.tip = TIPS[option];
    ui.watch(read, (value) => (made.ariaPressed = String(option === value)));
    return made;
  });
  return html("div", { class: "segments", role: "group", "aria-label": label }, ...buttons);
}

export function cameraControls(ui: LevelUi): void {
  const { world, explorable, regions, actions, watch, change } = ui;
  const camera = controlledCamera(world);
  if (camera === undefined) return;
  const [mode, drag] = ["mode", "drag"].map((key) => property(world, `Controls.${key}`, camera));
  const fliesItself = mode.original === "auto" || world.has(camera, Animator);
  const modes = fliesItself ? ["auto", "orbit", "fly"] : ["orbit", "fly"];

  const setMode: Choose = (option) => ({ [mode.path]: option });
  regions.camera.append(segments(ui, "Camera mode", modes, mode.read, setMode));
  // In flight, dragging always looks around.
  const flying = () => mode.read() === "fly";
  const dragged = () => (flying() ? "camera" : drag.read());
  const setDragged: Choose = (option) => ({
    [drag.path]: option,
    ...(flying() && option === "object" && setMode("orbit")),
  });
  if (world.get(camera, Controls).object)
    regions.camera.append(segments(ui, "Dragging moves", ["object", "camera"], dragged, setDragged));

  // A game controls its camera unless it is paused, and so does its replay.
  watch(
    () => explorable || (world.clock.paused && !playingReel(world)) || mode.read() !== "auto",
    (free) => (regions.camera.hidden = !free),
  );

  function nextMode() {
    if (!explorable && !world.clock.paused && mode.read() === "auto") return showNote("Pause to move the camera");
    const next = modes[(modes.indexOf(mode.read() as string) + 1) % modes.length];
    void change(setMode(next));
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
