// What filling slots needs to know of a level: the running one, or one that is not loaded yet.

import type { LoadOptions } from "../../core/assets.ts";
import { property } from "../../core/property.ts";
import type { LevelHost } from "../../engine.ts";
import type { Level } from "../../level/schema.ts";
import type { EntityDescription } from "../../level/spawn.ts";
import { parseJson, type LevelText } from "../../level/text.ts";
import type { TargetLevel } from "./slots.ts";

export function runningTarget({ level, world }: LevelHost): TargetLevel {
  return {
    title: level.title,
    slots: level.slots,
    own: (path) => property(world, path).original,
    now: (path) => property(world, path).read(),
  };
}

/** It reads the text unchecked; loading the level then reports any error. */
export async function textTarget({ world }: LevelHost, file: LevelText): Promise<TargetLevel> {
  const {
    title = file.name,
    slots = {},
    entities = [],
    edits = {},
  } = ((await parseJson(file)) ?? {}) as Partial<Level>;
  const own = (path: string) => {
    const [name, type, key] = path.split(".");
    const entity = (entities as EntityDescription[]).find((each) => each.name === name);
    return (entity?.[type] as Record<string, unknown> | undefined)?.[key] ?? world.componentNamed(type).defaults[key];
  };
  return { title, slots, own, now: (path) => edits[path] ?? own(path) };
}

export async function fetchedTarget(engine: LevelHost, idOrUrl: string, options: LoadOptions): Promise<TargetLevel> {
  return textTarget(engine, await engine.readLevel(idOrUrl, options));
}
