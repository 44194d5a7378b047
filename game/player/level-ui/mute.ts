// The mute switch, in levels that make a sound.

import { Sound } from "../../../engine/components/sound.ts";
import { say } from "../ui/messages.ts";
import type { Hud } from "./level-ui.ts";

/** A game may make its sounds as it goes. */
export const hasSound = ({ world, level }: Hud): boolean => world.query(Sound).length > 0 || !!level.actions;

export function muting(hud: Hud): void {
  const { sound } = hud.engine;
  function toggle() {
    sound.muted = !sound.muted;
    say(`Sound: ${sound.muted ? "off" : "on"}`);
  }
  hud.actions.push({
    label: "Mute",
    key: "m",
    icon: hasSound(hud) ? () => (sound.muted ? "silent" : "sound") : undefined,
    pressed: () => sound.muted,
    run: toggle,
  });
}
