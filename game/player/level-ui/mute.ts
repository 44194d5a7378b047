// The mute switch, in levels that make a sound.

import { Music, Sound } from "ridgeline";
import { showNote } from "../ui/messages.ts";
import type { LevelUi } from "./level-ui.ts";

/** A game may spawn sounds later. */
export const hasSound = ({ world, level }: LevelUi): boolean =>
  world.query(Sound).length + world.query(Music).length > 0 || !!level.actions;

export function muteButton(ui: LevelUi): void {
  const { sound } = ui.engine;
  function toggle() {
    sound.muted = !sound.muted;
    showNote(`Sound: ${sound.muted ? "off" : "on"}`);
  }
  ui.actions.push({
    label: "Mute",
    key: "m",
    icon: hasSound(ui) ? () => (sound.muted ? "silent" : "sound") : undefined,
    pressed: () => sound.muted,
    run: toggle,
  });
}
