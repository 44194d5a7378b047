// References that keep a dropped file in memory after its slot has been given another.

import { editedSettings } from "../../core/edits.ts";
import { perWorld, type World } from "../../core/world.ts";
import { textsIn } from "../../level/save.ts";
import { storedReel } from "../../animation/reel.ts";

/** Data that may bring a file back, such as an undo history. Any text in it counts as an address. */
export const fileHolders = perWorld(() => new Set<object>());

export const retainedFiles = (world: World): string[] =>
  textsIn([editedSettings(world), storedReel(world), ...fileHolders(world)]);
