// The file that a level is about, such as its terrain or mesh, and what must not outlast it.

import { setReel, storedReel } from "../../animation/reel.ts";
import { controlledCamera, resetCamera, settleControls } from "../../controls/controls.ts";
import { fileNameOf } from "../../core/assets.ts";
import { editedSettings } from "../../core/edits.ts";
import { property } from "../../core/property.ts";
import type { Slot } from "../../level/schema.ts";
import { plannedReel } from "../../reel/camera-tracks.ts";
import { groundOf } from "../../terrain/ground.ts";
import type { LevelHost } from "./target-level.ts";

type Running = Pick<LevelHost, "world" | "level">;

/** The address of the user's own file, or first tile, in a slot, whatever a playing reel shows there. */
function fileIn({ world }: Running, slot?: Slot): string | undefined {
  if (!slot) return undefined;
  const { path, original } = property(world, slot.path);
  const address = String([editedSettings(world)[path] ?? original].flat()[0]);
  return world.assets.files.has(address) ? address : undefined;
}

/** The user's file in the level's first slot. */
export function mainFile(running: Running): string | undefined {
  const { slots } = running.level;
  const [first] = Object.values(slots);
  return first === slots.music ? undefined : fileIn(running, first);
}

export const routeFile = (running: Running): string | undefined => fileIn(running, running.level.slots.route);

/** Equal for a file and the same file saved again: it has the same name, and as many samples. */
export function mainFileIdentity(running: Running): string | undefined {
  const address = mainFile(running);
  if (!address) return undefined;
  const { world, level } = running;
  const lattice = groundOf(world, property(world, Object.values(level.slots)[0].path).entity)?.lattice;
  return [fileNameOf(address), lattice?.columns, lattice?.rows].join();
}

/** Gives the camera back to the level, in the film, since the user's keys were made for another flight or terrain. */
export function restorePlannedFlight({ world, level }: Running): void {
  setReel(world, plannedReel(world, storedReel(world), level.reel));
}

/** Drops the view and the flight that were made for the last main file. */
export function reframe(running: Running): void {
  const { world } = running;
  const camera = controlledCamera(world);
  if (camera === undefined) return;
  restorePlannedFlight(running);
  resetCamera(world, camera);
  settleControls(world);
}
