// The player's entry point. It gets the first frame on screen; the interface loads after it.

import { createEngine, type Engine } from "ridgeline";
import { games } from "../games.ts";
import { withProgress } from "./progress.ts";
import { openAddress } from "./address.ts";

function start(engine: Engine): void {
  Object.assign(window, { ridgeline: engine });
  const firstLoad = withProgress("Loading", (options) => openAddress(engine, options));
  engine.waitFor(firstLoad);
  if (new URLSearchParams(location.search).has("bare")) return;
  const shell = Promise.allSettled([firstLoad])
    .then(() => import("./shell.ts"))
    .then(({ startShell }) => startShell(engine, firstLoad));

  // A drop must be read during its event, which may come before the interface has loaded.
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    const dropped = [...event.dataTransfer!.items].flatMap((item) => {
      const entry = item.webkitGetAsEntry();
      return (entry?.isDirectory ? entry : item.getAsFile()) ?? [];
    });
    const slot = (event.target as HTMLElement).dataset?.slot;
    void shell.then(({ open }) => open(dropped, slot));
  });
}

const canvas = document.querySelector("canvas")!;
let engine: Engine | undefined;
try {
  engine = createEngine({ canvas, ...games });
} catch (error) {
  if (canvas.getContext("webgl2")) throw error;
  document.querySelector<HTMLElement>("#no-webgl")!.hidden = false;
}
if (engine) start(engine);
