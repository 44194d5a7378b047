// The studio of one running level: its reel's history, timeline and take, and how they give way to each other.

import "./studio.css";
import "./recording/recording.css";
import "./reel/cards.css";
import "./reel/timeline.css";
import "./sharing/sharing.css";
import { Flight } from "../../engine/components/flight.ts";
import { reelOf } from "../../engine/animation/reel.ts";
import type { LevelUi } from "../player/level-ui/level-ui.ts";
import { showNote } from "../player/ui/messages.ts";
import { showRecordDialog } from "./recording/dialog.ts";
import { makeFilm, saveStill } from "./recording/job.ts";
import { createHistory } from "./reel/history.ts";
import { offerDraft } from "./reel/offer.ts";
import { showTake } from "./reel/take.ts";
import { showTimeline } from "./reel/timeline.ts";
import { showShareDialog } from "./sharing/dialog.ts";

export type Studio = ReturnType<typeof createStudio>;

export function createStudio(ui: LevelUi) {
  const { engine, world, level } = ui;
  const history = createHistory(ui);
  let timeline: ReturnType<typeof showTimeline> | undefined;
  let endTake: (() => void) | undefined;

  function closeTimeline(): boolean {
    const open = !!timeline;
    timeline?.close();
    timeline = undefined;
    return open;
  }

  function edit(): void {
    if (endTake) return endTake();
    if (!closeTimeline()) timeline = showTimeline(ui, history, { record, take, close: closeTimeline });
  }

  function take(): void {
    if (endTake) return endTake();
    closeTimeline();
    endTake = showTake(ui, history, () => {
      endTake = undefined;
      edit();
      showNote("The take is now the reel. Record it, or undo.");
    });
  }

  /** Recording and saving start from the user's own settings, so no take or preview may be under way. */
  function settle(): void {
    endTake?.();
    closeTimeline();
  }

  function record(): void {
    settle();
    showRecordDialog(ui, { edit, take });
  }

  const offer = () => offerDraft(ui, history, () => timeline ?? edit());

  // Keys that were set over one terrain could lead through the next, which has a flight planned for it.
  const { heights } = level.slots;
  if (heights && world.query(Flight).length > 0) {
    let terrain = engine.get(heights.path);
    ui.on("edit", () => {
      if (terrain === engine.get(heights.path)) return;
      terrain = engine.get(heights.path);
      settle();
      if (reelOf(world) === level.reel) return;
      history.setAside();
      offer();
    });
  }

  ui.escapes.unshift(() => (endTake ? (endTake(), true) : closeTimeline()));
  return {
    isEditing: () => !!timeline,
    edit,
    take,
    record,
    film: () => (settle(), makeFilm(ui)),
    share: () => (settle(), showShareDialog(ui, history)),
    still: () => saveStill(ui),
    offerDraft: offer,
  };
}
