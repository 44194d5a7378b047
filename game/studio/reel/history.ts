// The reel's changes, to undo and redo. Whichever is current is kept as a draft until it is saved.

import { edit, editedSettings } from "../../../engine/core/edits.ts";
import { property } from "../../../engine/core/property.ts";
import { unmute } from "../../../engine/reel/keyframes.ts";
import { reelOf, setReel, type Reel } from "../../../engine/animation/reel.ts";
import type { LevelUi } from "../../player/level-ui/level-ui.ts";
import { fileHolders } from "../../import/retained-files.ts";
import { dropDraft, keepDraft } from "./drafts.ts";

interface Step {
  reel: Reel;
  /** The user's edits that went into its tracks. Undoing gives them back. */
  absorbed: [path: string, value: unknown][];
}

export type History = ReturnType<typeof createHistory>;

export function createHistory({ world, level }: LevelUi) {
  let id = Date.now();
  const steps: Step[] = [{ reel: reelOf(world), absorbed: [] }];
  const events = new EventTarget();
  let saved = reelOf(world);
  let at = 0;
  fileHolders(world).add(steps);

  function show(reel: Reel): void {
    events.dispatchEvent(new Event("changing"));
    setReel(world, reel);
    if (reel === saved || reel === level.reel) dropDraft(id);
    else keepDraft({ id, title: level.title, reel });
    events.dispatchEvent(new Event("change"));
  }

  return {
    draftId: () => id,
    /** "changing" comes before the world gets another reel, and "change" after. */
    events,
    canUndo: () => at > 0,
    canRedo: () => at < steps.length - 1,
    /** Makes the reel that `make` gives the current one. It may reset edits that would mute its tracks. */
    commit(make: () => Reel): void {
      const before = editedSettings(world);
      const reel = make();
      const after = editedSettings(world);
      const absorbed = Object.entries(before).filter(([path]) => !Object.hasOwn(after, path));
      steps.splice(++at, Infinity, { reel, absorbed });
      show(reel);
    },
    undo(): void {
      if (at === 0) return;
      for (const [path, value] of steps[at].absorbed) edit(world, property(world, path), value);
      show(steps[--at].reel);
    },
    redo(): void {
      if (at === steps.length - 1) return;
      const { reel, absorbed } = steps[++at];
      const targets = absorbed.map(([path]) => property(world, path));
      unmute(world, targets);
      show(reel);
    },
    /** Leaves the current reel among the drafts, and goes back to the level's own. */
    setAside(): void {
      id = Math.max(id + 1, Date.now());
      this.commit(() => level.reel);
    },
    markSaved(): void {
      saved = reelOf(world);
      dropDraft(id);
    },
  };
}
