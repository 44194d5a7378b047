// The interface around a running level, and what a feature uses to add to it. All of it is removed with the level.

import type { EngineEvents, Level, Settings, World } from "ridgeline";
import { controlledCamera } from "ridgeline/tools";
import type { Shell } from "../shell.ts";
import { html } from "../ui/dom.ts";
import type { IconName } from "../ui/icons.ts";
import { showError } from "../ui/messages.ts";

/** Something that the user can do: a toolbar button if it has an icon, a shortcut and a line of help if it has a key. */
export interface Action {
  label: string;
  icon?: IconName | (() => IconName);
  key?: string;
  /** Where its button goes; among the tools by default. */
  place?: HTMLElement;
  /** It stays in the toolbar on a phone, where the other tools fold into a menu. */
  pinned?: boolean;
  /** Makes the button a toggle. */
  pressed?(this: void): boolean;
  run(this: void): unknown;
}

export interface LevelUi extends Shell {
  world: World;
  level: Level;
  /** It is a scene to look around in, rather than a game. */
  explorable: boolean;
  /** Aborts when the level is unloaded. */
  signal: AbortSignal;
  regions: ReturnType<typeof createRegions>;
  /** Read once every feature has been added. */
  actions: Action[];
  /** Esc tries these in order, until one returns that it closed something. */
  escapeHandlers: (() => boolean)[];
  on<Name extends keyof EngineEvents>(this: void, name: Name, listener: (detail: EngineEvents[Name]) => void): void;
  /** Calls `show` now, and after each frame or edit in which the value of `read` changes. */
  watch<Value>(this: void, read: () => Value, show: (value: Value) => void): void;
  /** Makes the user's edits, and shows the message if they are refused. */
  change(this: void, settings: Settings): Promise<void>;
}

export type Feature = (ui: LevelUi) => void;

function createRegions() {
  return {
    /** Covers the canvas exactly, beneath the rest. */
    scene: html("div", { class: "over-scene" }),
    title: html("div", { class: "bar title plate" }),
    tools: html("div", { class: "bar tools plate", role: "group", "aria-label": "Tools" }),
    camera: html("div", { class: "bar camera plate", role: "group", "aria-label": "View" }),
    /** A column of cards on the left. */
    cards: html("div", { class: "cards" }),
    panel: html("aside", { class: "panel plate", "aria-label": "Panel", hidden: true }),
    thumbs: html("div", { class: "thumbs" }),
    /** The bottom edge. Whatever is put here pushes the rest up. */
    dock: html("div", { class: "dock" }),
  };
}

export function createLevelUi(shell: Shell, signal: AbortSignal): LevelUi {
  const { engine } = shell;
  const regions = createRegions();
  const { scene, title, tools, ...rest } = regions;
  const root = html("div", { class: "level-ui" }, scene, html("header", {}, title, tools), ...Object.values(rest));
  // Above the picture's own text, which lies right after the canvas.
  (document.querySelector(".ridgeline-hud") ?? engine.canvas).after(root);
  signal.addEventListener("abort", () => root.remove());

  // After a control is clicked, keyboard focus returns to the scene.
  let byPointer = false;
  root.addEventListener("pointerdown", () => (byPointer = true));
  root.addEventListener("keydown", () => (byPointer = false));
  const yieldFocus = (selector: string) => () => {
    const focused = document.activeElement;
    if (byPointer && root.contains(focused) && focused?.matches(selector)) engine.canvas.focus();
  };
  root.addEventListener("click", yieldFocus("button, summary, [role=slider], [type=checkbox], [type=range]"), true);
  root.addEventListener("change", yieldFocus("select, [type=checkbox]"));

  const on: LevelUi["on"] = (name, listener) => {
    // Code that loads on first use may arrive after its level has gone.
    if (!signal.aborted) signal.addEventListener("abort", engine.on(name, listener));
  };
  const watchers: (() => void)[] = [];
  const runWatchers = () => watchers.forEach((watcher) => watcher());
  on("frame", runWatchers);
  on("edit", runWatchers);

  return {
    ...shell,
    world: engine.world,
    level: engine.level,
    explorable: controlledCamera(engine.world) !== undefined && !engine.level.actions,
    signal,
    regions,
    actions: [],
    escapeHandlers: [],
    on,
    watch(read, show) {
      let shown = read();
      show(shown);
      watchers.push(() => {
        const value = read();
        if (value !== shown) show((shown = value));
      });
    },
    async change(settings) {
      try {
        await engine.apply(settings);
      } catch (error) {
        if (!signal.aborted) showError(error);
      }
    },
  };
}
