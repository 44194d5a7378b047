// The film-making actions of a level. The code behind each loads when it is first used.

import { Flight } from "../../engine/components/flight.ts";
import type { LevelUi } from "../player/level-ui/level-ui.ts";
import { html } from "../player/ui/dom.ts";
import { showError } from "../player/ui/messages.ts";
import { hasDrafts } from "./reel/drafts.ts";
import type { Studio } from "./session.ts";

export function studio(ui: LevelUi): void {
  const { world, level, regions, actions, signal } = ui;
  let loading: Promise<Studio> | undefined;
  let loaded: Studio | undefined;
  const use = (name: Exclude<keyof Studio, "isEditing">) => () =>
    (loading ??= import("./session.ts").then(({ createStudio }) => (loaded = createStudio(ui))))
      .then((each) => signal.aborted || each[name]())
      .catch(showError);

  actions.push(
    { label: "Record", key: "y", icon: "record", pinned: true, run: use("record") },
    { label: "Edit the reel", key: "z", icon: "timeline", pressed: () => !!loaded?.isEditing(), run: use("edit") },
    { label: "Start or end a take", key: ".", run: use("take") },
    { label: "Save a still", key: "k", run: use("still") },
    { label: "Save or share", icon: "save", run: use("share") },
  );
  if (world.query(Flight).length > 0)
    regions.camera.append(html("button", { type: "button", class: "primary", onclick: use("film") }, "Make a film"));
  if (hasDrafts(level.title)) void use("offerDraft")();
}
