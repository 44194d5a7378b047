// Pausing scene time, in every level.

import { say } from "../ui/messages.ts";
import type { Hud } from "./hud.ts";

export function pausing({ world: { clock }, actions, change }: Hud): void {
  actions.push({
    label: "Pause",
    key: "p",
    icon: () => (clock.paused ? "play" : "pause"),
    pressed: () => clock.paused,
    run: () => change({ "clock.paused": !clock.paused }).then(() => say(`Pause: ${clock.paused ? "on" : "off"}`)),
  });
}
