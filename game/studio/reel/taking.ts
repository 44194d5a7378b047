// A take under way: its light and its clock. However it ends, it becomes the reel.

import { textsIn } from "../../../engine/level/save.ts";
import { startTake } from "../../../engine/reel/take.ts";
import type { Hud } from "../../hud/hud.ts";
import { html } from "../../ui/dom.ts";
import { button, minutes } from "../controls.ts";
import type { History } from "./history.ts";

const MAX_SECONDS = 600;

/** Returns the function that ends it. `onEnded` is not called if the level or the page went. */
export function showTake({ engine, world, regions, signal }: Hud, history: History, onEnded: () => void): () => void {
  const take = startTake(world);
  const time = html("span", { role: "timer" }, minutes(0));
  const bar = html("div", { class: "taking plate" }, html("i"), "Take", time, button("End the take", end, "primary"));
  const running = new AbortController();
  const { files } = world.assets;
  const brought = new Set(files.keys());

  function keep(): void {
    running.abort();
    bar.remove();
    history.commit(() => {
      const reel = take.bake();
      // A file that another replaced during the take is gone, so the one that replaced it holds throughout.
      const tracks = reel.tracks.map((track) => {
        const lost = textsIn(track.keys).some((text) => brought.has(text) && !files.has(text));
        return lost ? { ...track, keys: track.keys.slice(-1) } : track;
      });
      return { ...reel, tracks };
    });
  }

  function end(): void {
    keep();
    onEnded();
  }

  const unsubscribe = engine.on("frame", ({ seconds }) => {
    take.note(seconds);
    world.wake();
    for (const address of files.keys()) brought.add(address);
    if (time.textContent !== minutes(take.seconds())) time.textContent = minutes(take.seconds());
    if (take.seconds() >= MAX_SECONDS) end();
  });
  running.signal.addEventListener("abort", unsubscribe);
  signal.addEventListener("abort", keep, { signal: running.signal });
  addEventListener("pagehide", keep, { signal: running.signal });
  addEventListener("beforeunload", (event) => event.preventDefault(), { signal: running.signal });
  regions.dock.append(bar);
  world.wake();
  engine.canvas.focus();
  return end;
}
