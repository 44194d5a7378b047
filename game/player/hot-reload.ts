// In development, saving the running level's file reloads it with the same camera, clock, edits and files.

import { editedSettings } from "../../engine/core/edits.ts";
import type { Engine } from "../../engine/engine.ts";
import { showError, showNote } from "./ui/messages.ts";

async function reload(engine: Engine): Promise<void> {
  const { world, level, source } = engine;
  const { time, paused, speed } = world.clock;
  const users = Object.entries(editedSettings(world)).filter(
    ([path, value]) => JSON.stringify(value) !== JSON.stringify(level.edits[path]),
  );
  const edits = { ...Object.fromEntries(users), "clock.time": time, "clock.paused": paused, "clock.speed": speed };
  const { files } = world.assets;
  try {
    await engine.load(source, { edits, files });
  } catch (error) {
    if ((error as Error).name === "AbortError") return;
    // The file may have lost something that was edited. If the fault is the file's own, this says where.
    await engine.load(source, { files });
    await Promise.allSettled(Object.entries(edits).map(async ([path, value]) => engine.set(path, value)));
  }
  showNote("Level reloaded");
}

export function reloadOnSave(engine: Engine): void {
  import.meta.hot?.on("level-saved", (file: string) => {
    const { source } = engine;
    const saved = file.replaceAll("\\", "/");
    if (typeof source === "string" && (saved.endsWith(`/${source}.json`) || source.endsWith(saved)))
      reload(engine).catch(showError);
  });
}
