// The studio of one running level: its reel's history, timeline and take, and how they give way to each other.

import "./studio.css";
import "./recording/recording.css";
import "./reel/cards.css";
import "./reel/timeline.css";
import "./sharing/sharing.css";
import { Flight } from "../../engine/components/flight.ts";
import { reelOf } from "../../engine/animation/reel.ts";
import type { Hud } from "../player/level-ui/level-ui.ts";
import { say } from "../player/ui/messages.ts";
import { showRecordDialog } from "./recording/dialog.ts";
import { makeFilm, saveStill } from "./recording/job.ts";
import { createHistory } from "./reel/history.ts";
import { offerDraft } from "./reel/offer.ts";
import { showTake } from "./reel/take.ts";
import { showTimeline } from "./reel/timeline.ts";
import { showShareDialog } from "./sharing/dialog.ts";

export type Studio = ReturnType<typeof createStudio>;

export function createStudio(hud: Hud) {
  const { engine, world, level } = hud;
  const history = createHistory(hud);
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
    if (!closeTimeline()) timeline = showTimeline(hud, history, { record, take, close: closeTimeline });
  }

  function take(): void {
    if (endTake) return endTake();
    closeTimeline();
    endTake = showTake(hud, history, () => {
      endTake = undefined;
      edit();
      say("The take is now the reel. Record it, or undo.");
    });
  }

  /** Recording and saving start from the user's own settings, so no take or preview may be under way. */
  function settle(): void {
    endTake?.();
    closeTimeline();
  }

  function record(): void {
    settle();
    showRecordDialog(hud, { edit, take });
  }

  const offer = () => offerDraft(hud, history, () => timeline ?? edit());

  // Keys that were set over one terrain could lead through the next, which has a flight planned for it.
  const { heights } = level.slots;
  if (heights && world.query(Flight).length > 0) {
    let terrain = engine.get(heights.path);
    hud.on("edit", () => {
      if (terrain === engine.get(heights.path)) return;
      terrain = engine.get(heights.path);
      settle();
      if (reelOf(world) === level.reel) return;
      history.setAside();
      offer();
    });
  }

  hud.escapes.unshift(() => (endTake ? (endTake(), true) : closeTimeline()));
  return {
    isEditing: () => !!timeline,
    edit,
    take,
    record,
    film: () => (settle(), makeFilm(hud)),
    share: () => (settle(), showShareDialog(hud, history)),
    still: () => saveStill(hud),
    offerDraft: offer,
  };
}
