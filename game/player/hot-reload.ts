// In development, saving the running level's file reloads it with the same camera, clock, edits, reel and files.

import type { Engine } from "ridgeline";
import { checkedReel, setReel, snapshotOf, type LoadOptions } from "ridgeline/tools";
import type { Shell } from "./shell.ts";
import { showNote } from "./ui/messages.ts";
import { currentWork } from "./work/current.ts";

async function reload(engine: Engine, options: LoadOptions): Promise<void> {
  const { world, level, source } = engine;
  const { edits, reel } = snapshotOf(engine);
  const changed = Object.entries(edits).filter(
    ([path, value]) => JSON.stringify(value) !== JSON.stringify(level.edits[path]),
  );
  const { files } = world.assets;
  try {
    await engine.load(source, { ...options, edits: Object.fromEntries(changed), files });
    if (reel) setReel(engine.world, checkedReel(engine.world, reel));
    const { id, earlierReels } = currentWork(world);
    Object.assign(currentWork(engine.world), { id, earlierReels });
  } catch (error) {
    if ((error as Error).name === "AbortError") return;
    // The file may have lost something that was edited. If the fault is the file's own, this says where.
    await engine.load(source, { ...options, files });
    await Promise.allSettled(changed.map(async ([path, value]) => engine.set(path, value)));
  }
  showNote("Level reloaded");
}

export function reloadOnSave({ engine, inPlace }: Shell): void {
  import.meta.hot?.on("level-saved", (file: string) => {
    const { source } = engine;
    const saved = file.replaceAll("\\", "/");
    if (typeof source === "string" && (saved.endsWith(`/${source}.json`) || source.endsWith(saved)))
      void inPlace((options) => reload(engine, options));
  });
}
