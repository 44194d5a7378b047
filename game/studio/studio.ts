// The film-making actions of a level. The code behind them is fetched when one is first used.

import { flightOf } from "ridgeline/tools";
import type { LevelUi } from "../player/level-ui/level-ui.ts";
import { button } from "../player/ui/controls.ts";
import { showError } from "../player/ui/messages.ts";
import { draftsOf } from "./reel/drafts.ts";
import type { Studio } from "./session.ts";

export function studio(ui: LevelUi): void {
  const { world, level, regions, actions, signal, on } = ui;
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
  if (draftsOf(level.title).length > 0) void use("earlierReels")();
  if (!flightOf(world)) return;
  regions.camera.append(button("Make a film", use("film"), "primary"));
  on("edit", (settings) => {
    // In the next task, so that its note comes after that of the key.
    if (Object.keys(settings).some((path) => path.endsWith(".Flight.style"))) setTimeout(use("followFlight"));
  });
}
