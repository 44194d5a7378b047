// Pausing scene time, in every level.

import { Animator } from "ridgeline";
import { prefersReducedMotion } from "../ui/dom.ts";
import { showNote } from "../ui/messages.ts";
import type { LevelUi } from "./level-ui.ts";

export function pauseButton({ world, explorable, actions, change }: LevelUi): void {
  const { clock } = world;
  const movesUnasked = explorable && !clock.paused && world.query(Animator).length > 0;
  if (movesUnasked && prefersReducedMotion())
    void change({ "clock.paused": true }).then(() => showNote("Paused, since you prefer reduced motion"));

  actions.push({
    label: "Pause",
    key: "p",
    pinned: true,
    icon: () => (clock.paused ? "play" : "pause"),
    pressed: () => clock.paused,
    run: () => change({ "clock.paused": !clock.paused }).then(() => showNote(`Pause: ${clock.paused ? "on" : "off"}`)),
  });
}
