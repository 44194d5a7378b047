// The help sheet, made from the level's key bindings and the player's actions.

import type { Level } from "ridgeline";
import { controlledCamera } from "ridgeline/tools";
import { showDialog } from "../ui/dialog.ts";
import { definitions, html, type Child } from "../ui/dom.ts";
import { showNote } from "../ui/messages.ts";
import { formatKey } from "../ui/format.ts";
import type { LevelUi } from "./level-ui.ts";
import { keyedActions } from "./toolbar.ts";

type Row = readonly [Child, string];

const keys = (...names: string[]) =>
  html("span", { class: "keys" }, ...names.map((name) => html("kbd", {}, formatKey(name))));
const byTouch = () => matchMedia("(pointer: coarse)").matches;

const MOUSE_ON_OBJECTS: Row[] = [
  ["Middle or Alt drag", "Turn the object"],
  ["Shift wheel", "Stretch its height"],
  ["Click", "Probe the surface"],
];

const mouseRows = (explorable: boolean): Row[] => [
  ["Drag", "Turn"],
  ["Right or Shift drag", "Move"],
  ["Wheel", "Zoom or scale"],
  ...(explorable ? MOUSE_ON_OBJECTS : []),
  [keys("w", "a", "s", "d"), "Fly"],
  [keys("q", "e"), "Down and up"],
  [keys("Shift"), "Fly faster"],
];

const touchRows = (explorable: boolean): Row[] => [
  ["One finger", "Turn"],
  ["Two fingers", "Move"],
  ["Pinch", "Zoom or scale"],
  ...(explorable ? [["Tap", "Probe the surface"] as const] : []),
  ["Sticks", "Fly, in Fly mode"],
];

/** A game's action by its keys, the negative way first. Its other controls get rows of their own. */
function actionRow({ help, positive, negative = [] }: NonNullable<Level["actions"]>[string]): Row {
  const typed = (controls: readonly string[]) =>
    controls
      .filter((name) => !/^(Pad|Drag|Pointer|Look)/.test(name))
      .map((code) => code.replace(/^(Key|Digit)|(?<=Shift|Control|Alt)(Left|Right)/, ""));
  const [less, more] = [typed(negative), typed(positive)];
  const paired = (less.length > more.length ? less : more).flatMap((_, i) => [less[i] ?? [], more[i] ?? []].flat());
  return [keys(...new Set(paired)), help];
}

function otherDevices(actions: Level["actions"] = {}): Row[] {
  const uses = (prefix: string) =>
    Object.values(actions).some(({ positive }) => positive.some((name) => name.startsWith(prefix)));
  const rows: Row[] = [
    ["Drag", "Steers, by mouse or finger"],
    ["Look", "Move the mouse, or drag on the right of a touch screen"],
    ["Pad", "A gamepad works too"],
  ];
  return rows.filter(([prefix]) => uses(prefix as string));
}

function section(heading: string, rows: readonly Row[]): Child {
  return rows.length > 0 && html("section", {}, html("h3", {}, heading), definitions(rows));
}

function showHelp(ui: LevelUi): void {
  const { level, world, signal, explorable } = ui;
  // An object lists digits first and in order; a keyboard has 0 after 9.
  const rank = ([key]: [string, unknown]) => (key === "0" ? 10 : /^\d$/.test(key) ? Number(key) : 11);
  const own = Object.entries(level.keys)
    .sort((a, b) => rank(a) - rank(b))
    .map(([key, { help, also = [] }]): Row => [keys(key, ...also), help]);
  const players = keyedActions(ui).map(({ key, label }): Row => [keys(key!), label]);
  const moving = section(
    explorable ? "Moving" : "While paused",
    controlledCamera(world) === undefined ? [] : (byTouch() ? touchRows : mouseRows)(explorable),
  );
  const actions = Object.values(level.actions ?? {}).map(actionRow);
  const ofLevel = section("This level", [...actions, ...otherDevices(level.actions), ...own]);
  const ofPlayer = section("Player", [...players, [keys("Escape"), "Leave the scene, then the level"]]);
  const sheet = html("div", { class: "help" }, ...(byTouch() ? [moving, ofLevel] : [ofLevel, moving]), ofPlayer);
  const dialog = showDialog(level.title, signal, html("p", { class: "summary" }, level.summary), sheet);
  dialog.addEventListener("keydown", ({ key }) => key === "?" && dialog.close());
}

let hinted = false;

export function help(ui: LevelUi): void {
  ui.actions.push({ label: "Help", key: "?", icon: "help", run: () => showHelp(ui) });
  if (hinted || !ui.explorable) return;
  hinted = true;
  showNote(byTouch() ? "Drag to turn, pinch to zoom" : "Drag to turn, scroll to zoom, and press ? for the keys");
}
