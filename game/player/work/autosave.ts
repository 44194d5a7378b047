// Keeps the running level's work on the device as it changes. Merely looking around makes no work.

import type { LevelSource } from "ridgeline";
import {
  controlledCamera,
  editedSettings,
  fileNameOf,
  hasCarriedState,
  mainFile,
  poseProperties,
  routeFile,
  snapshotOf,
  storedReel,
} from "ridgeline/tools";
import { isAddressed, markHistoryEntry } from "../address.ts";
import { beforeOpening } from "../files/file-input.ts";
import type { LevelUi } from "../level-ui/level-ui.ts";
import { isBusy, whenIdle } from "../progress.ts";
import { showError } from "../ui/messages.ts";
import { currentWork } from "./current.ts";
import { onChangedElsewhere, WriteConflict, writeWork, type Work } from "./store.ts";
import { thumbnailOf } from "./thumbnail.ts";

/** The view and the picture are stored at most this often. Everything else is stored at once. */
const VIEW_INTERVAL_MS = 1000;

const newId = () => `${Date.now()}-${Math.random().toString(36).slice(2)}`;
const differs = (a: readonly unknown[], b: readonly unknown[]) => a.some((each, i) => each !== b[i]);

/** Whether an edit only says how the user is looking at the level. */
function isViewEdit({ world }: LevelUi, path: string): boolean {
  const camera = controlledCamera(world);
  const pose = camera === undefined ? [] : poseProperties(world, camera);
  return /^clock\.|\.Controls\./.test(path) || pose.some(({ overlaps }) => overlaps.includes(path));
}

function describeWork(ui: LevelUi, id: string, source: LevelSource): Work {
  const { world } = ui;
  const { picture, earlierReels, changedAt } = currentWork(world);
  const file = routeFile(ui) ?? mainFile(ui);
  const snapshot = snapshotOf({ ...ui, source });
  // A game waits for its player to come back.
  if (Object.values(snapshot.played ?? {}).some(({ length }) => length > 0))
    snapshot.edits = { ...snapshot.edits, "clock.paused": true };
  return {
    id,
    name: file && fileNameOf(file),
    title: ui.level.title,
    changedAt,
    fileBytes: [...world.assets.files.values()].reduce((sum, { length }) => sum + length, 0),
    picture,
    earlierReels,
    ...snapshot,
  };
}

export function autosave(ui: LevelUi): void {
  const { engine, world, signal, on } = ui;
  const { source } = engine;
  const current = currentWork(world);
  const editsText = (ofView: boolean) =>
    JSON.stringify(Object.entries(editedSettings(world)).filter(([path]) => isViewEdit(ui, path) === ofView));
  const content = () => [editsText(false), storedReel(world), current.earlierReels];
  const state = () => ({ content: content(), view: editsText(true), main: mainFile(ui), route: routeFile(ui) });
  let stored: ReturnType<typeof state> | undefined;
  let [viewDue, pictureIsStale, failed, changedElsewhere] = [0, false, false, false];

  async function save(important: boolean): Promise<boolean> {
    const now = state();
    // Another terrain, mesh or route is another piece of work, and the last one stays as it was.
    const replaced =
      !!stored && (now.main !== stored.main || !!(now.route && stored.route && now.route !== stored.route));
    if (replaced) Object.assign(current, { earlierReels: [], picture: undefined });
    if (replaced || changedElsewhere || !current.id) current.id = newId();
    stored = now;
    changedElsewhere = false;
    if (important) [current.changedAt, pictureIsStale] = [Date.now(), true];
    markEntry();
    // The user may leave before the first frame after a file has opened.
    if (isBusy()) void whenIdle().then(() => setTimeout(markEntry));
    const { id } = current;
    try {
      await writeWork({ work: describeWork(ui, id, source), files: new Map(world.assets.files) }, important);
      failed = false;
    } catch (error) {
      if (error instanceof WriteConflict) {
        changedElsewhere ||= id === current.id;
        return save(true);
      }
      const cause =
        (error as Error).name === "Error" ? (error as Error).message : "The browser's storage is blocked or full.";
      if (!failed)
        showError(`This work lasts only until the page closes. ${cause} Save the level as a file to keep it.`);
      failed = true;
    }
    return !failed;
  }

  /** While something loads, the history may already be at another level's entry. */
  function markEntry(): void {
    if (current.id && !signal.aborted && !isBusy()) markHistoryEntry(current.id);
  }

  function saveChanges(): void {
    if (!stored && (current.id || (isAddressed(source, world) && !hasCarriedState(world)))) stored = state();
    if (!stored || differs(content(), stored.content)) void save(true);
    markEntry();
  }

  function saveView(drawn: boolean): void {
    if (!current.id || changedElsewhere || performance.now() < viewDue) return;
    if (!pictureIsStale && editsText(true) === stored?.view) return;
    viewDue = performance.now() + VIEW_INTERVAL_MS;
    pictureIsStale = false;
    if (!drawn) engine.render();
    const { id } = current;
    void thumbnailOf(engine.canvas).then((picture) => {
      if (current.id !== id || changedElsewhere) return false;
      current.picture = picture;
      return save(false);
    });
  }

  function saveOnLeaving(): void {
    saveChanges();
    if (current.id && !changedElsewhere) void save(false);
  }

  current.save = () => save(true);
  // After the rest, so that a timeline has closed by then.
  beforeOpening(world).add(() => queueMicrotask(saveOnLeaving));
  // Two tabs must not write over each other, so this one's next change starts a copy.
  onChangedElsewhere((id) => (changedElsewhere ||= id === current.id), signal);
  // Whatever loaded the level finishes setting it up before the next task.
  setTimeout(() => {
    saveChanges();
    on("edit", saveChanges);
    on("frame", ({ drawn }) => (saveChanges(), saveView(drawn)));
    addEventListener("beforeunload", saveChanges, { signal, capture: true });
    document.addEventListener("visibilitychange", saveOnLeaving, { signal });
    signal.addEventListener("abort", saveOnLeaving);
  });
}
