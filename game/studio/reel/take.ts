// A take under way: its indicator and timer. However it ends, it becomes the reel.

import type { EngineEvents } from "ridgeline";
import { fileHolders, startTake, storedReel, type ReelHistory } from "ridgeline/tools";
import type { LevelUi } from "../../player/level-ui/level-ui.ts";
import { html } from "../../player/ui/dom.ts";
import { minutes } from "../../player/ui/format.ts";
import { currentWork } from "../../player/work/current.ts";
import { button } from "../../player/ui/controls.ts";
import { keepReel } from "../../player/work/keep-reel.ts";

const MAX_SECONDS = 600;

/** Returns the function that ends it. `onEnded` is not called if the level or the page went. */
export function showTake(ui: LevelUi, history: ReelHistory, onEnded: () => void): () => void {
  const { engine, world, regions, signal, on } = ui;
  const take = startTake(world);
  const time = html("span", { role: "timer" }, minutes(0));
  const bar = html("div", { class: "taking surface" }, html("i"), "Take", time, button("End the take", end, "primary"));
  const running = new AbortController();
  // Any file that shows during the take may become one of its keys.
  const shown: string[] = [];
  const noteFiles = () => shown.push(...[...world.assets.files.keys()].filter((address) => !shown.includes(address)));
  fileHolders(world).add(shown);
  noteFiles();

  function keep(): void {
    running.abort();
    bar.remove();
    const reel = take.bake();
    keepReel(ui, storedReel(world));
    keepReel(ui, reel);
    history.replace(reel);
    fileHolders(world).delete(shown);
  }

  function end(): void {
    keep();
    onEnded();
  }

  function sample({ seconds }: EngineEvents["frame"]): void {
    take.sample(seconds);
    world.wake();
    noteFiles();
    if (time.textContent !== minutes(take.seconds())) time.textContent = minutes(take.seconds());
    if (take.seconds() >= MAX_SECONDS) end();
  }

  on("frame", sample, running.signal);
  signal.addEventListener("abort", keep, { signal: running.signal });
  addEventListener("pagehide", keep, { signal: running.signal });
  addEventListener("beforeunload", (event) => event.preventDefault(), { signal: running.signal });
  // Back must find this work, even if leaving is what ends the take.
  void currentWork(world).save();
  regions.cards.prepend(bar);
  world.wake();
  engine.canvas.focus();
  return end;
}
