// Pausing scene time, in every level.

import { Animator } from "../../../engine/components/animator.ts";
import { prefersStillness } from "../ui/dom.ts";
import { say } from "../ui/messages.ts";
import type { Hud } from "./level-ui.ts";

export function pausing({ world, explorable, actions, change }: Hud): void {
  const { clock } = world;
  const movesUnasked = explorable && !clock.paused && world.query(Animator).length > 0;
  if (movesUnasked && prefersStillness())
    void change({ "clock.paused": true }).then(() => say("Paused, since you prefer reduced motion"));

  actions.push({
    label: "Pause",
    key: "p",
    chief: true,
    icon: () => (clock.paused ? "play" : "pause"),
    pressed: () => clock.paused,
    run: () => change({ "clock.paused": !clock.paused }).then(() => say(`Pause: ${clock.paused ? "on" : "off"}`)),
  });
}
