// Lists a reel among the work's earlier ones, where neither undoing nor another take can lose it.

import type { Engine } from "ridgeline";
import { checkedReel, mainFile, storedReel, type Reel } from "ridgeline/tools";
import { showNote } from "../ui/messages.ts";
import { currentWork } from "./current.ts";

export function keepReel({ world, level }: Pick<Engine, "world" | "level">, given: Reel, id?: number): void {
  const work = currentWork(world);
  // Checking puts its fields in one order, so that equal reels have equal text.
  const reel = checkedReel(world, given);
  const text = JSON.stringify(reel);
  if ([level, ...work.earlierReels].some((each) => JSON.stringify(each.reel) === text)) return;
  id ??= Math.max(Date.now(), (work.earlierReels[0]?.id ?? 0) + 1);
  work.earlierReels = [{ id, reel }, ...work.earlierReels].sort((a, b) => b.id - a.id);
}

/** Runs a change that may plan another flight over the same terrain, and keeps the keyframes that this replaces. */
export async function keepingKeyframes(engine: Engine, change: () => Promise<void>): Promise<void> {
  const { world } = engine;
  const [reel, main] = [storedReel(world), mainFile(engine)];
  await change();
  if (engine.world !== world || mainFile(engine) !== main || storedReel(world) === reel) return;
  keepReel(engine, reel);
  void currentWork(world).save();
  const where = reel === engine.level.reel ? "Back to the level's reel" : "Earlier reels";
  showNote(`The film follows a new flight. ${where}, in the timeline, brings your keyframes back.`);
}
