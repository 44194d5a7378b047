// A game that comes with someone's play opens as a replay of their run, to watch, scrub, take over or try.

import type { EngineEvents } from "ridgeline";
import { latestRun, playingReel, reelOf, showReelAt, stopReel } from "ridgeline/tools";
import { withProgress } from "../progress.ts";
import { button } from "../ui/controls.ts";
import { html, prefersReducedMotion } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { showError } from "../ui/messages.ts";
import { currentWork } from "../work/current.ts";
import type { LevelUi } from "./level-ui.ts";

function showReplay({ engine, world, regions, on, watch }: LevelUi): void {
  const { seconds } = reelOf(world);
  const open = new AbortController();
  const { clock } = world;
  let time = 0;

  const play = button("", () => (clock.paused = !clock.paused), "tool");
  const scrubber = html("input", { type: "range", step: "any", max: seconds, "aria-label": "Time in the replay" });
  scrubber.oninput = () => (seek(scrubber.valueAsNumber), (clock.paused = true));
  const actions = [button("Continue this run", resume), button("Try it yourself", restart, "primary")];
  const bar = html("section", { class: "replay surface", "aria-label": "Replay" }, play, scrubber, ...actions);

  function seek(to: number): void {
    showReelAt(world, (scrubber.valueAsNumber = time = Math.min(seconds, to)));
  }

  /** The clock's pause is the replay's, so that the toolbar and its key work it too. */
  function showPaused(paused: boolean): void {
    if (open.signal.aborted) return;
    play.replaceChildren(icon(paused ? "play" : "pause"));
    play.ariaLabel = paused ? "Play the replay" : "Pause the replay";
    if (!paused && time >= seconds) seek(0);
  }

  function resume(): void {
    open.abort();
    stopReel(world);
    clock.paused = false;
  }

  function restart(): Promise<unknown> {
    const edits = { "clock.time": 0, "clock.paused": false, "clock.speed": 1 };
    const fresh = { files: world.assets.files, played: {}, edits };
    history.pushState(null, "", location.pathname + location.search);
    return withProgress("Loading", (options) => engine.load(engine.source, { ...options, ...fresh })).catch(showError);
  }

  function advance(frame: EngineEvents["frame"]): void {
    // The timeline, or a program, has taken the scene.
    if (playingReel(world)?.time !== time) open.abort();
    else if (!clock.paused && time >= seconds) clock.paused = true;
    else if (!clock.paused) seek(time + frame.seconds);
  }

  on("frame", advance, open.signal);
  open.signal.addEventListener("abort", () => bar.remove());
  regions.dock.append(bar);
  // Paused first, since that is the state that the game returns to.
  clock.paused = true;
  seek(0);
  clock.paused = prefersReducedMotion();
  watch(() => clock.paused, showPaused);
}

export function replay(ui: LevelUi): void {
  const { world, level, signal } = ui;
  if (!level.actions || !latestRun(world)) return;
  // By the next task, a link has set its reel, and the user's own work is known as such.
  setTimeout(() => signal.aborted || currentWork(world).reopened || showReplay(ui));
}
