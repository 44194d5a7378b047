// The reel's changes, to undo and redo.

import { setReel, storedReel, type Reel } from "../animation/reel.ts";
import { edit, editedSettings, resetEdits } from "../core/edits.ts";
import type { Settings } from "../core/fields.ts";
import { property, type Property } from "../core/property.ts";
import type { World } from "../core/world.ts";
import { cameraProperties } from "../reel/camera-tracks.ts";
import { unmute } from "../reel/keyframes.ts";
import { fileHolders } from "./import/retained-files.ts";

interface Step {
  reel: Reel;
  /** The user's edits that went into its tracks. Undoing gives them back. */
  absorbed: Settings;
  unmuted: readonly Property[];
}

export type ReelHistory = ReturnType<typeof createReelHistory>;

/** `onReplace` gets each reel that another replaces altogether. */
export function createReelHistory(world: World, levelReel: Reel, onReplace: (reel: Reel) => void) {
  const steps: Step[] = [];
  const events = new EventTarget();
  let at = 0;
  fileHolders(world).add(steps);

  /** A new main file changes the reel from outside, and starts a new piece of work. */
  function current(): number {
    if (steps[at]?.reel !== storedReel(world))
      steps.splice((at = 0), Infinity, { reel: storedReel(world), absorbed: {}, unmuted: [] });
    return at;
  }

  function show({ reel, unmuted }: Step, edits: Settings = {}): void {
    events.dispatchEvent(new Event("changing"));
    setReel(world, reel);
    unmute(world, reel, unmuted);
    for (const [path, value] of Object.entries(edits)) {
      resetEdits(world, path);
      edit(world, property(world, path), value);
    }
    events.dispatchEvent(new Event("change"));
  }

  /** Makes a reel the current one. Edits that would mute its tracks for `unmuted` are reset. */
  function commit(reel: Reel, unmuted: readonly Property[] = []): void {
    const settings = unmuted.filter((target) => !cameraProperties(world).includes(target));
    const absorbed = Object.entries(editedSettings(world)).filter(([path]) =>
      settings.some(({ overlaps }) => overlaps.includes(path)),
    );
    steps.splice((at = current() + 1), Infinity, { reel, absorbed: Object.fromEntries(absorbed), unmuted });
    show(steps[at]);
  }

  return {
    /** "changing" comes before the world gets another reel, and "change" after. */
    events,
    canUndo: () => current() > 0,
    canRedo: () => current() < steps.length - 1,
    commit,
    /** Commits another reel altogether. */
    replace(reel: Reel): void {
      onReplace(storedReel(world));
      const tracked = reel.tracks.map(({ path }) => property(world, path));
      commit(reel, reel === levelReel ? [] : tracked.filter(({ type }) => type.name !== "clock"));
    },
    undo(): void {
      if (current() > 0) show({ ...steps[--at], unmuted: [] }, steps[at + 1].absorbed);
    },
    redo(): void {
      if (current() < steps.length - 1) show(steps[++at]);
    },
  };
}
