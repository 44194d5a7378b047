// Reels that were edited and not saved. The browser keeps them, so that leaving a level or the page loses none.

import * as v from "valibot";
import { field } from "../../../engine/core/fields.ts";
import { remembered } from "../../../engine/core/remembered.ts";

const draftSchema = v.object({ id: v.number(), title: v.string(), reel: v.unknown() });
/** `id` is when its visit to the level began. The reel is checked when it is restored. */
export type Draft = v.InferOutput<typeof draftSchema>;

const MAX_DRAFTS = 20;
const shelf = () => remembered("drafts", 1, field.data(v.array(draftSchema), [], "Unsaved reels, newest first."));
const drafts = shelf();

export const draftsOf = (title: string): Draft[] => drafts.value.filter((draft) => draft.title === title);
export const hasDrafts = (title: string): boolean => draftsOf(title).length > 0;

export function dropDraft(id: number): void {
  drafts.value = drafts.value.filter((draft) => draft.id !== id);
}

export function keepDraft(draft: Draft): void {
  drafts.value = [draft, ...drafts.value.filter(({ id }) => id !== draft.id)].slice(0, MAX_DRAFTS);
  addEventListener("beforeunload", warnIfUnstored);
}

/** Where storage is blocked or full, the drafts last only as long as the page. */
function warnIfUnstored(event: Event): void {
  const held = drafts.value;
  if (held.length > 0 && JSON.stringify(held) !== JSON.stringify(shelf().value)) event.preventDefault();
}
