// The tweakpane overlay: the level's own controls, then the player's.

import "./panel.css";
import { Pane } from "tweakpane";
import { Animator, field } from "ridgeline";
import { correctionOf, editedSettings, resetView } from "ridgeline/tools";
import { pickFiles } from "../files/file-input.ts";
import type { LevelUi } from "../level-ui/level-ui.ts";
import { hasSound } from "../level-ui/mute.ts";
import { splitCamera } from "../level-ui/split.ts";
import { showNote } from "../ui/messages.ts";
import { addComparison } from "./comparison.ts";
import { addGroup, refresh, type Group } from "./group.ts";
import { addInspector } from "./inspector.ts";
import { addPerformance } from "./performance.ts";
import { addLevelControl, addProperty } from "./properties.ts";
import { addWidget } from "./widgets.ts";

const REFRESH_SECONDS = 0.12;
const SPLIT_VIEW = "Split view";

function addClock(ui: LevelUi, group: Group): void {
  const { world, level } = ui;
  const loop = world
    .query(Animator)
    .reduce((longest, entity) => Math.max(longest, world.get(entity, Animator).period), 0);
  addProperty(ui, group, "clock.paused", { label: "Paused" });
  addProperty(ui, group, "clock.speed", { label: "Speed" });
  addProperty(ui, group, "clock.time", { label: "Time", range: [0, loop || level.reel.seconds], cyclic: true });
}

function addSound({ engine: { sound } }: LevelUi, group: Group): void {
  addWidget(group, {
    label: "Volume",
    field: field.number(1, "How loud everything is.", { min: 0, max: 1 }),
    read: () => sound.volume,
    write: (volume) => Object.assign(sound, { volume, muted: false }),
  });
}

function addSlots({ level, open }: LevelUi, { folder }: Group): void {
  for (const [slot, { label }] of Object.entries(level.slots)) {
    const button = folder
      .addButton({ label, title: "Choose…" })
      .on("click", () => pickFiles((files) => open(files, slot)));
    button.element.querySelector("button")!.ariaLabel = `Choose a file for ${label}`;
  }
}

/** The user's own files stay, with the settings that show them. */
function resetAllButFiles({ engine, world, level }: LevelUi): void {
  const filled = Object.values(level.slots).filter(({ path }) =>
    world.assets.files.has([engine.get(path)].flat()[0] as string),
  );
  const kept = filled.flatMap(({ path, set = {} }) => [path, correctionOf(path)?.[0], ...Object.keys(set)]);
  resetView(world);
  for (const path of Object.keys(editedSettings(world))) if (!kept.includes(path)) engine.reset(path);
  showNote("Edits reset");
}

export function buildPanel(ui: LevelUi): void {
  const { world, level, regions, signal, on } = ui;
  const pane = new Pane({ container: regions.panel });
  signal.addEventListener("abort", () => pane.dispose());
  const root: Group = { folder: pane, rows: [] };
  const camera = splitCamera(world);

  // The level's own comparisons share a folder with the player's.
  const presets = level.panel.find(({ label, items }) => camera !== undefined && items && label === SPLIT_VIEW);
  for (const item of level.panel) if (item !== presets) addLevelControl(ui, root, item);
  if (Object.keys(level.slots).length > 0) addGroup(root, "Your files", false, (group) => addSlots(ui, group));
  if (camera !== undefined) {
    addGroup(root, SPLIT_VIEW, presets?.open ?? false, (group) => {
      const items = presets?.items ?? [];
      if (!items.some(({ path }) => path?.endsWith(".Split.enabled")))
        addProperty(ui, group, `${world.nameOf(camera)}.Split.enabled`, { label: "Split" });
      for (const item of items) addLevelControl(ui, group, item);
      addComparison(ui, group, camera);
    });
  }
  if (hasSound(ui)) addGroup(root, "Sound", false, (group) => addSound(ui, group));
  addGroup(root, "Performance", true, (group) => addPerformance(ui, group));
  addGroup(root, "Clock", false, (group) => addClock(ui, group));
  addGroup(root, "Inspector", false, (group) => addInspector(ui, group));
  pane.addButton({ title: "Reset edits" }).on("click", () => resetAllButFiles(ui));

  let due = 0;
  const refreshSoon = () => (due = 0);
  on("edit", refreshSoon);
  regions.panel.addEventListener("change", refreshSoon);
  on("frame", ({ seconds }) => {
    if ((due -= seconds) > 0 || regions.panel.hidden) return;
    due = REFRESH_SECONDS;
    refresh(root);
  });
  refresh(root);
}
