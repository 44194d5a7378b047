// Pausing scene time, in every level.

import { Animator } from "ridgeline";
import { playingReel } from "ridgeline/tools";
import { html, prefersReducedMotion } from "../ui/dom.ts";
import { showNote } from "../ui/messages.ts";
import type { LevelUi } from "./level-ui.ts";

export function pauseButton({ engine, world, explorable, regions, actions, signal, watch, change }: LevelUi): void {
  const { clock } = world;
  const movesUnasked = explorable && !clock.paused && world.query(Animator).length > 0;
  if (movesUnasked && prefersReducedMotion())
    void change({ "clock.paused": true }).then(() => showNote("Paused, since you prefer reduced motion"));

  if (!explorable) {
    const badge = html("p", { class: "paused", role: "status" }, "Paused");
    watch(
      () => clock.paused && !playingReel(world),
      (paused) => (paused ? regions.camera.append(badge) : badge.remove()),
    );
    // Tab moves the keys to the controls, so the game must not run on unsteered.
    const pauseOnTab = ({ key, defaultPrevented }: KeyboardEvent) => {
      if (key === "Tab" && !defaultPrevented && document.activeElement === engine.canvas) clock.paused = true;
    };
    addEventListener("keydown", pauseOnTab, { signal });
    watch(
      () => clock.paused,
      (paused) => paused || regions.panel.contains(document.activeElement) || engine.canvas.focus(),
    );
  }

  actions.push({
    label: "Pause",
    key: "p",
    pinned: true,
    icon: () => (clock.paused ? "play" : "pause"),
    pressed: () => clock.paused,
    async run() {
      await change({ "clock.paused": !clock.paused });
      if (explorable) showNote(`Pause: ${clock.paused ? "on" : "off"}`);
    },
  });
}
