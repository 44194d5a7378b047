// The help sheet, made from the level's key bindings and the player's actions.

import { controlledCamera } from "../../engine/systems/controls.ts";
import { showDialog } from "../ui/dialog.ts";
import { definitions, html, type Child } from "../ui/dom.ts";
import { say } from "../ui/messages.ts";
import { keyInWords } from "../ui/words.ts";
import type { Hud } from "./hud.ts";
import { keyedActions } from "./toolbar.ts";

type Row = readonly [Child, string];

const keys = (...names: string[]) =>
  html("span", { class: "keys" }, ...names.map((name) => html("kbd", {}, keyInWords(name))));
const byTouch = () => matchMedia("(pointer: coarse)").matches;

const mouseRows = (): Row[] => [
  ["Drag", "Turn"],
  ["Right or Shift drag", "Move"],
  ["Wheel", "Zoom or scale"],
  ["Middle or Alt drag", "Turn the object"],
  ["Shift wheel", "Stretch its height"],
  ["Click", "Probe the surface"],
  [keys("w", "a", "s", "d"), "Fly"],
  [keys("q", "e"), "Down and up"],
  [keys("Shift"), "Fly faster"],
];

const TOUCH_ROWS: Row[] = [
  ["One finger", "Turn"],
  ["Two fingers", "Move"],
  ["Pinch", "Zoom or scale"],
  ["Tap", "Probe the surface"],
  ["Sticks", "Fly, in Fly mode"],
];

function section(heading: string, rows: readonly Row[]): Child {
  return rows.length > 0 && html("section", {}, html("h3", {}, heading), definitions(rows));
}

function showHelp(hud: Hud): void {
  const { level, world, signal } = hud;
  // An object lists digits first and in order; a keyboard has 0 after 9.
  const rank = ([key]: [string, unknown]) => (key === "0" ? 10 : /^\d$/.test(key) ? Number(key) : 11);
  const own = Object.entries(level.keys)
    .sort((a, b) => rank(a) - rank(b))
    .map(([key, { help, also = [] }]): Row => [keys(key, ...also), help]);
  const players = keyedActions(hud).map(({ key, label }): Row => [keys(key!), label]);
  const moving = section("Moving", controlledCamera(world) === undefined ? [] : byTouch() ? TOUCH_ROWS : mouseRows());
  const dialog = showDialog(
    level.title,
    signal,
    html("p", { class: "summary" }, level.summary),
    html(
      "div",
      { class: "help" },
      byTouch() && moving,
      section("This level", own),
      !byTouch() && moving,
      section("Player", [...players, [keys("Escape"), "Leave the scene, then the level"]]),
    ),
  );
  dialog.addEventListener("keydown", ({ key }) => key === "?" && dialog.close());
}

let hinted = false;

export function help(hud: Hud): void {
  hud.actions.push({ label: "Help", key: "?", icon: "help", run: () => showHelp(hud) });
  if (hinted || controlledCamera(hud.world) === undefined) return;
  hinted = true;
  say(byTouch() ? "Drag to turn, pinch to zoom" : "Drag to turn, scroll to zoom, and press ? for the keys");
}
