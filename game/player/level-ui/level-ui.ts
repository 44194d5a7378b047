// The interface around a running level, and what a feature uses to add to it. All of it is removed with the level.

import type { EngineEvents, Level, Settings, World } from "ridgeline";
import { controlledCamera, correctionOf, property } from "ridgeline/tools";
import { withProgress } from "../progress.ts";
import type { Shell } from "../shell.ts";
import { html, isLargeScreen } from "../ui/dom.ts";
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

type Listener<Name extends keyof EngineEvents> = (detail: EngineEvents[Name]) => void;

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
  /** Listens to the engine until the level is unloaded, or `until` aborts. */
  on<Name extends keyof EngineEvents>(this: void, name: Name, listener: Listener<Name>, until?: AbortSignal): void;
  /** Hides a card, and gives the keys back to the scene if the card had them. Returns whether it was showing. */
  hide(this: void, card: HTMLElement): boolean;
  /** Adds a card that a small screen shows alone. Call the result as it opens, to close the others of its kind there. */
  exclusiveCard(this: void, close: () => unknown): () => void;
  /** Calls `show` now, and after each frame or edit in which the value of `read` changes. */
  watch<Value>(this: void, read: () => Value, show: (value: Value) => void): void;
  /** Makes the user's edits, and shows the message if they are refused. Resolves to whether they were made. */
  change(this: void, settings: Settings): Promise<boolean>;
}

export type Feature = (ui: LevelUi) => void;

function createRegions() {
  return {
    root: html("div", { class: "level-ui" }),
    /** Covers the canvas exactly, beneath the rest. */
    scene: html("div", { class: "over-scene" }),
    title: html("div", { class: "bar title surface" }),
    tools: html("div", { class: "bar tools surface", role: "group", "aria-label": "Tools" }),
    camera: html("div", { class: "bar camera surface", role: "group", "aria-label": "View" }),
    /** Keeps the cards below the divider's handle and labels. */
    splitRow: html("div", { class: "split-row", hidden: true }),
    /** The space that the bars and the messages leave for the cards. */
    cardArea: html("div", { class: "card-area" }),
    /** A column of cards, usually at the top left. */
    cards: html("div", { class: "cards" }),
    panel: html("aside", { class: "panel", "aria-label": "Panel", hidden: true }),
    thumbs: html("div", { class: "thumbs" }),
    /** Below the scene, which shrinks to make room for whatever is put here. */
    dock: html("div", { class: "dock" }),
  };
}

/** Whether a change to the path may have to read a file. */
const mayLoad = (world: World, path: string) =>
  property(world, path).field.kind === "file" || !!correctionOf(path) || path.endsWith(".assume");

export function createLevelUi(shell: Shell, signal: AbortSignal): LevelUi {
  const { engine } = shell;
  const regions = createRegions();
  const { root, scene, title, tools, panel, dock, cards, ...rest } = regions;
  regions.cardArea.append(cards);
  const stage = html("div", { class: "stage" }, scene, html("header", {}, title, tools), ...Object.values(rest));
  root.append(stage, panel, dock);
  // Above the picture's own text, which lies right after the canvas.
  (document.querySelector(".ridgeline-hud") ?? engine.canvas).after(root);
  signal.addEventListener("abort", () => root.remove());

  const on: LevelUi["on"] = (name, listener, until) => {
    // Code that loads on first use may arrive after its level has gone.
    if (signal.aborted) return;
    const unsubscribe = engine.on(name, listener);
    for (const end of [signal, until]) end?.addEventListener("abort", unsubscribe);
  };
  const watchers: (() => void)[] = [];
  const runWatchers = () => watchers.forEach((watcher) => watcher());
  on("frame", runWatchers);
  on("edit", runWatchers);
  const closers: (() => unknown)[] = [];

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
    hide(card) {
      const wasShowing = !card.hidden;
      if (card.contains(document.activeElement)) engine.canvas.focus();
      card.hidden = true;
      return wasShowing;
    },
    exclusiveCard(close) {
      closers.push(close);
      return () => {
        if (!isLargeScreen()) for (const other of closers) if (other !== close) other();
      };
    },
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
        if (Object.keys(settings).some((path) => mayLoad(engine.world, path)))
          return await withProgress("Loading", (options) => engine.apply(settings, options));
        await engine.apply(settings);
        return true;
      } catch (error) {
        if (!signal.aborted) showError(error);
        return false;
      }
    },
  };
}
