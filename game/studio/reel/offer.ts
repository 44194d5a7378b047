// Offers back the reels that earlier visits to this level left unsaved, newest first.

import { property } from "../../../engine/core/property.ts";
import { checkedReel } from "../../../engine/level/save.ts";
import { unmute } from "../../../engine/reel/keyframes.ts";
import type { LevelUi } from "../../player/level-ui/level-ui.ts";
import { html } from "../../player/ui/dom.ts";
import { closeButton } from "../../player/ui/icons.ts";
import { showError } from "../../player/ui/messages.ts";
import { button } from "../controls.ts";
import { draftsOf, dropDraft } from "./drafts.ts";
import type { History } from "./history.ts";

export function offerDraft(ui: LevelUi, history: History, onRestored: () => void): void {
  const { engine, world, level, regions } = ui;
  const draft = draftsOf(level.title).find(({ id }) => id !== history.draftId());
  regions.cards.querySelector(".draft")?.remove();
  if (!draft) return;
  const { id, reel: stored } = draft;

  function close(): void {
    card.remove();
    engine.canvas.focus();
  }

  function restore(): void {
    try {
      const reel = checkedReel(world, level, stored);
      const targets = reel.tracks.map(({ path }) => property(world, path)).filter(({ type }) => type.name !== "clock");
      history.commit(() => (unmute(world, targets), reel));
    } catch (error) {
      return showError(`That reel does not fit this level. ${(error as Error).message}`);
    }
    dropDraft(id);
    close();
    onRestored();
  }

  function discard(): void {
    dropDraft(id);
    close();
    offerDraft(ui, history, onRestored);
  }

  const when = new Date(id).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const card = html(
    "section",
    { class: "draft plate", "aria-label": "Unsaved reel" },
    html("p", {}, "You left a reel unsaved here", html("small", {}, when)),
    closeButton(close),
    html("footer", {}, button("Restore", restore, "primary"), button("Discard", discard)),
  );
  regions.cards.prepend(card);
}
