// A level with what the user has made of it, as plain data. Links and stored work both hold one.

import { setReel, storedReel } from "../animation/reel.ts";
import { editedSettings } from "../core/edits.ts";
import type { Settings } from "../core/fields.ts";
import { property } from "../core/property.ts";
import { checked } from "../core/validation.ts";
import type { LevelOptions, LevelSource } from "../engine-types.ts";
import type { Engine } from "../engine.ts";
import { checkedReel, savedInputs, savedSettings } from "../level/save.ts";
import { playableLevelSchema } from "../level/play-schema.ts";
import { LEVEL_VERSION } from "../level/schema.ts";

export interface Snapshot {
  level: LevelSource;
  edits: Settings;
  /** Absent while it is the level's own. */
  reel?: unknown;
  played?: unknown;
}

export function snapshotOf({ world, level, source }: Pick<Engine, "world" | "level" | "source">): Snapshot {
  const reel = storedReel(world) === level.reel ? undefined : storedReel(world);
  return { level: source, edits: savedSettings(world), reel, played: savedInputs(world) };
}

/** Its parts are checked as a level file's are. */
export async function loadSnapshot(engine: Engine, snapshot: Snapshot, options: LevelOptions): Promise<void> {
  const { edits, reel } = snapshot;
  const { played } = checked(playableLevelSchema, { version: LEVEL_VERSION, entities: [], played: snapshot.played });
  await engine.load(snapshot.level, { ...options, edits, played });
  const { world, level } = engine;
  // The user may have reset edits that the level's own file makes.
  const isReset = (path: string) => !property(world, path).overlaps.some((each) => each in edits);
  for (const path of Object.keys(editedSettings(world))) if (path in level.edits && isReset(path)) engine.reset(path);
  if (reel !== undefined) setReel(world, checkedReel(world, reel));
}
