// The card that lists this work's takes and replaced reels, to restore or delete.

import { checkedReel, type ReelHistory } from "ridgeline/tools";
import type { LevelUi } from "../../player/level-ui/level-ui.ts";
import { html } from "../../player/ui/dom.ts";
import { formatDate, formatNumber } from "../../player/ui/format.ts";
import { showError } from "../../player/ui/messages.ts";
import { currentWork } from "../../player/work/current.ts";
import { keepReel } from "../../player/work/keep-reel.ts";
import type { EarlierReel } from "../../player/work/store.ts";
import { button, closeButton, tool } from "../../player/ui/controls.ts";
import { deleteDraft, draftsOf } from "./drafts.ts";

export function earlierReels({ world, level }: LevelUi): EarlierReel[] {
  const own = currentWork(world).earlierReels;
  return [...own, ...draftsOf(level.title).filter((draft) => !own.some(({ id }) => id === draft.id))];
}

export function showEarlierReels(ui: LevelUi, history: ReelHistory, onRestored: () => void): void {
  const { engine, world, regions } = ui;
  const work = currentWork(world);

  function close(): void {
    card.remove();
    engine.canvas.focus();
  }

  async function restore({ id, reel: stored }: EarlierReel): Promise<void> {
    try {
      const reel = checkedReel(world, stored);
      keepReel(ui, reel, id);
      history.replace(reel);
    } catch (error) {
      return showError(`That reel does not fit this level. ${(error as Error).message}`);
    }
    close();
    onRestored();
    if (await work.save()) deleteDraft(id);
  }

  function remove({ id }: EarlierReel): void {
    if (work.earlierReels.some((each) => each.id === id))
      work.earlierReels = work.earlierReels.filter((each) => each.id !== id);
    deleteDraft(id);
    close();
    showEarlierReels(ui, history, onRestored);
  }

  function row(entry: EarlierReel): HTMLElement {
    const seconds = Number((entry.reel as { seconds?: number } | null)?.seconds);
    const text = html("p", {}, `${formatNumber(seconds, 3)} s`, html("small", {}, formatDate(entry.id)));
    const restoreButton = button("Restore", () => restore(entry));
    return html(
      "li",
      {},
      text,
      restoreButton,
      tool("Delete this reel", "trash", () => remove(entry)),
    );
  }
  const rows = earlierReels(ui).map(row);
  const card = html(
    "section",
    { class: "earlier-reels surface", "aria-label": "Earlier reels" },
    html("header", {}, html("h3", {}, "Earlier reels"), closeButton(close)),
    html("ul", {}, ...rows),
  );
  regions.cards.querySelector(".earlier-reels")?.remove();
  if (rows.length > 0) regions.cards.prepend(card);
}
