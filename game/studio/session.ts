// The studio of one running level: its reel's history, timeline and take, and which of them closes which.

import { currentWork } from "../player/work/current.ts";
import { keepReel } from "../player/work/keep-reel.ts";
import "./studio.css";
import "./recording/recording.css";
import "./reel/cards.css";
import "./reel/timeline.css";
import "./sharing/sharing.css";
import { createReelHistory, flightOf, plannedReel, storedReel } from "ridgeline/tools";
import { beforeOpening } from "../player/files/file-input.ts";
import type { LevelUi } from "../player/level-ui/level-ui.ts";
import { isDisplaced } from "../player/level-ui/panel-or-dock.ts";
import { whenIdle } from "../player/progress.ts";
import { showNote } from "../player/ui/messages.ts";
import { showRecordDialog } from "./recording/dialog.ts";
import { makeFilm, saveStill } from "./recording/job.ts";
import { showEarlierReels } from "./reel/earlier-reels.ts";
import { showTake } from "./reel/take.ts";
import { showTimeline } from "./reel/timeline.ts";
import { showShareDialog } from "./sharing/dialog.ts";

export type Studio = ReturnType<typeof createStudio>;

export function createStudio(ui: LevelUi) {
  const { world, level } = ui;
  const history = createReelHistory(world, level.reel, (reel) => keepReel(ui, reel));
  history.events.addEventListener("change", () => void currentWork(world).save());
  let timeline: ReturnType<typeof showTimeline> | undefined;
  let endTake: (() => void) | undefined;

  function closeTimeline(): boolean {
    const open = !!timeline;
    timeline?.close();
    timeline = undefined;
    return open;
  }

  const isEditing = () => !!timeline && !isDisplaced(ui, "dock");

  function edit(): void {
    if (endTake) endTake();
    else if (isEditing()) closeTimeline();
    else if (timeline) timeline.reveal();
    else timeline = showTimeline(ui, history, { record, take, earlierReels, close: closeTimeline });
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
  function stopEditing(): void {
    endTake?.();
    closeTimeline();
  }

  /** Runs `action` once any file that is opening has opened. */
  const whenReady = (action: () => unknown) => async () => {
    await whenIdle();
    if (ui.signal.aborted) return;
    stopEditing();
    await action();
  };
  const record = whenReady(() => showRecordDialog(ui, history, { edit, take }));

  function earlierReels(): void {
    showEarlierReels(ui, history, () => isEditing() || edit());
  }

  /** Choosing a flight puts it in the film, in place of the user's own keys. During a take, it is part of the take. */
  function followFlight(): void {
    const planned = plannedReel(world, storedReel(world), level.reel);
    if (endTake || planned === storedReel(world)) return;
    history.replace(planned);
    showNote("The film follows this flight. Your keyframes are under Earlier reels.");
  }

  // A take over one terrain cannot go on over the next, whose flight is planned afresh.
  beforeOpening(world).add(flightOf(world) ? stopEditing : closeTimeline);
  // The editing may have begun while the file was loading.
  if (flightOf(world)) ui.on("edit", (settings) => level.slots.heights?.path in settings && stopEditing());

  ui.escapeHandlers.unshift(() => (endTake ? (endTake(), true) : closeTimeline()));
  return {
    isEditing,
    edit,
    take,
    record,
    earlierReels,
    followFlight,
    film: whenReady(() => makeFilm(ui)),
    share: whenReady(() => showShareDialog(ui)),
    still: () => saveStill(ui),
  };
}
