// Reels that version 0.1 kept in localStorage, by level title and without their files. Restoring one moves it into the work.

import * as v from "valibot";
import { field, remembered } from "ridgeline";

const draftSchema = v.object({ id: v.number(), title: v.string(), reel: v.unknown() });
const drafts = remembered("drafts", 1, field.data(v.array(draftSchema), [], "Unsaved reels, newest first."));

export const draftsOf = (title: string) => drafts.value.filter((draft) => draft.title === title);

export function deleteDraft(id: number): void {
  if (drafts.value.some((draft) => draft.id === id)) drafts.value = drafts.value.filter((draft) => draft.id !== id);
}
