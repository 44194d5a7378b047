// The timeline: previews the reel, and edits its keyframes and its length.

import type { EngineEvents } from "ridgeline";
import {
  cameraProperties,
  createPlayhead,
  keyframes,
  MIN_REEL_SECONDS,
  plannedReel,
  property,
  reelOf,
  storedReel,
  type Reel,
  type ReelHistory,
} from "ridgeline/tools";
import type { LevelUi } from "../../player/level-ui/level-ui.ts";
import { bringToFront, isDisplaced } from "../../player/level-ui/panel-or-dock.ts";
import { html } from "../../player/ui/dom.ts";
import { icon } from "../../player/ui/icons.ts";
import { showNote } from "../../player/ui/messages.ts";
import { keepReel } from "../../player/work/keep-reel.ts";
import { formatNumber } from "../../player/ui/format.ts";
import { button, closeButton, labelled, numberInput, tool } from "../../player/ui/controls.ts";
import { earlierReels } from "./earlier-reels.ts";
import { lanes, type Keyframe } from "./lanes.ts";

const MAX_REEL_SECONDS = 86_400;

type StudioActions = Record<"record" | "take" | "earlierReels" | "close", () => unknown>;

export function showTimeline(ui: LevelUi, history: ReelHistory, studio: StudioActions) {
  const { engine, world, level, regions } = ui;
  const open = new AbortController();
  const signal = AbortSignal.any([open.signal, ui.signal]);
  const playhead = createPlayhead(world);
  const camera = cameraProperties(world).map(({ path }) => path);
  const shown = () => keyframes.visibleKeys(world, reelOf(world));
  let selected: Keyframe | undefined;
  let playing = false;
  let shape = world.aspect;

  const play = tool("Play the reel", "play", () => setPlaying(!playing));
  const clock = html("span", { class: "clock" });
  const addButton = button("Add key", add);
  // A phone leaves the ending out, so that the tools fit on one line.
  addButton.append(html("span", { class: "ending" }, "frame"));
  addButton.ariaLabel = "Add keyframe";
  const deleteButton = tool("Delete the keyframe", "trash", remove);
  const [undo, redo] = [tool("Undo", "undo", () => history.undo()), tool("Redo", "redo", () => history.redo())];
  const clearButton = tool("Clear the camera’s keys, and start from this view", "clear", clear);
  // The reel of a saved level may itself be the user's, with the planned flight beneath it.
  const levelReel = () => (storedReel(world) === level.reel ? plannedReel(world, level.reel, level.reel) : level.reel);
  const revert = tool("Back to the level’s reel", "reset", restore);
  const earlier = tool("Earlier reels", "history", studio.earlierReels);
  const length = numberInput("Length of the reel", resize);
  const stretch = html("input", { type: "checkbox", checked: true });
  const scrubber = html("input", { type: "range", step: "any", "aria-label": "Time in the reel", onkeydown: step });
  scrubber.oninput = () => {
    const [time, end] = [Math.round(scrubber.valueAsNumber * 100) / 100, reelOf(world).seconds];
    setPlaying(false, false);
    // A take may end between two hundredths.
    seek(end - time <= 0.005 ? end : time);
  };
  scrubber.onchange = playhead.pause;
  const rows = html("div", { class: "lanes" });
  const selectedMark = () => rows.querySelector<HTMLElement>("[aria-pressed=true]");
  const keyButtons = camera.length > 0 ? [addButton, deleteButton, clearButton] : [deleteButton];
  const header = html(
    "header",
    {},
    html("div", {}, play, clock, ...keyButtons, undo, redo, revert, earlier),
    html("div", {}, labelled("Length", length, "s"), labelled(stretch, "Stretch")),
    html("div", {}, button("Live take", studio.take), button("Record", studio.record, "primary")),
    closeButton(studio.close),
  );
  const tracks = html("div", { class: "tracks" }, scrubber, rows);
  const root = html("section", { class: "timeline surface", "aria-label": "Timeline" }, header, tracks);

  function seek(time: number): void {
    playhead.show(time);
    scrubber.valueAsNumber = playhead.time();
    clock.textContent = scrubber.ariaValueText = `${playhead.time().toFixed(2)} s`;
    root.style.setProperty("--share", String(playhead.time() / reelOf(world).seconds));
  }

  function setPlaying(on: boolean, paused = !on): void {
    playing = on;
    play.replaceChildren(icon(on ? "pause" : "play"));
    play.ariaLabel = play.dataset.tip = on ? "Pause the reel" : "Play the reel";
    if (on && playhead.time() >= reelOf(world).seconds) seek(0);
    if (paused) playhead.pause();
  }

  function step(event: KeyboardEvent): void {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!way) return;
    event.preventDefault();
    seek(Math.round(10 * playhead.time() + way * (event.shiftKey ? 10 : 1)) / 10);
    setPlaying(false);
  }

  function draw(): void {
    const { seconds } = reelOf(world);
    const focused = document.activeElement;
    const inRows = rows.contains(focused);
    const muted = playhead.muted().map(({ path }) => path);
    rows.replaceChildren(...lanes({ reel: shown(), camera, muted, selected, select, move }));
    const mark = selectedMark();
    [scrubber.max, length.value] = [String(seconds), formatNumber(seconds, 6)];
    [undo.disabled, redo.disabled, deleteButton.disabled] = [!history.canUndo(), !history.canRedo(), !mark];
    revert.disabled = storedReel(world) === levelReel();
    earlier.hidden = earlierReels(ui).length === 0;
    if (inRows || (root.contains(focused) && focused!.matches(":disabled"))) (mark ?? scrubber).focus();
  }

  function refresh(): void {
    draw();
    seek(selected?.time ?? playhead.time());
    setPlaying(false);
  }

  function select(keyframe: Keyframe): void {
    selected = keyframe;
    refresh();
    selectedMark()?.focus();
  }

  function change(reel: Reel, chosen?: Keyframe, unmuted: readonly string[] = []): void {
    selected = chosen;
    const targets = unmuted.map((path) => property(world, path));
    history.commit(reel, targets);
  }

  function restore(): void {
    selected = undefined;
    history.replace(levelReel());
  }

  const playheadTime = () => Math.round(playhead.time() * 1e4) / 1e4;

  function add(): void {
    const time = playheadTime();
    const paths = [...new Set([...camera, ...playhead.changed().map(({ path }) => path)])];
    change(keyframes.addKeyframe(world, reelOf(world), paths, time), { paths: camera, time }, paths);
    showNote(`Keyframe at ${formatNumber(time, 4)} s`);
  }

  function clear(): void {
    const time = playheadTime();
    keepReel(ui, storedReel(world));
    change(keyframes.clearKeyframes(world, reelOf(world), camera, time), { paths: camera, time }, camera);
  }

  function move({ paths, time }: Keyframe, wanted: number): void {
    const to = keyframes.clampKeyTime(shown(), paths, time, wanted);
    if (to !== time) change(keyframes.moveKeyframe(world, reelOf(world), paths, time, to));
    select({ paths, time: to });
  }

  function remove(): void {
    if (selected && !deleteButton.disabled)
      change(keyframes.deleteKeyframe(world, reelOf(world), selected.paths, selected.time));
  }

  function resize(): void {
    const seconds = length.valueAsNumber;
    if (seconds >= MIN_REEL_SECONDS && seconds <= MAX_REEL_SECONDS)
      return change(keyframes.withLength(world, reelOf(world), seconds, stretch.checked));
    showNote(`A reel lasts from ${MIN_REEL_SECONDS} to ${MAX_REEL_SECONDS} seconds`);
    draw();
  }

  function keyDown(event: KeyboardEvent): void {
    const { key, target, shiftKey } = event;
    const on = (selector: string) => target instanceof Element && !!target.closest(selector);
    if (on("dialog, .panel, select, :read-write") || isDisplaced(ui, "dock")) return;
    const command = event.ctrlKey || event.metaKey;
    const plain = on("canvas, [type=range]") || target === document.body;
    if (command && key.toLowerCase() === "z") history[shiftKey ? "redo" : "undo"]();
    else if (key === "Delete" || key === "Backspace") remove();
    else if (key === " " && plain) setPlaying(!playing);
    else if (key === "Enter" && plain && camera.length > 0) add();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  function advance({ seconds }: EngineEvents["frame"]): void {
    // A planned flight is framed for the picture's shape, which opening the timeline changes.
    if (!playing && shape !== world.aspect) playhead.follow();
    shape = world.aspect;
    if (!playing) return;
    seek(playhead.time() + seconds);
    if (playhead.time() >= reelOf(world).seconds || isDisplaced(ui, "dock")) setPlaying(false);
  }

  function reveal(): void {
    bringToFront(ui, "dock");
    scrubber.focus();
  }

  ui.on("edit", () => (playing || playhead.follow(), draw()), signal);
  ui.on("frame", advance, signal);
  addEventListener("keydown", keyDown, { signal, capture: true });
  // Pressing on the scene pauses the preview.
  engine.canvas.addEventListener("pointerdown", () => playing && setPlaying(false), { signal });
  // The old reel must be playing when it is replaced, so that its values are restored.
  history.events.addEventListener("changing", () => playhead.show(), { signal });
  history.events.addEventListener("change", refresh, { signal });

  regions.dock.append(root);
  refresh();
  reveal();
  return {
    reveal,
    close(): void {
      open.abort();
      playhead.release();
      root.remove();
      engine.canvas.focus();
    },
  };
}
