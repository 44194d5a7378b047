// What filling slots needs to know of a level: the running one, or one that is not loaded yet.

import { builtIn } from "../../components/built-in.ts";
import type { LoadOptions } from "../../core/assets.ts";
import type { Settings } from "../../core/fields.ts";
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
    // The running world has only the components that its own level uses.
    const component = [...world.components.values(), ...Object.values(builtIn)].find((each) => each.name === type);
    return (entity?.[type] as Settings | undefined)?.[key] ?? (component?.defaults as Settings | undefined)?.[key];
  };
  return { title, slots, own, now: (path) => edits[path] ?? own(path) };
}

export async function fetchedTarget(engine: LevelHost, idOrUrl: string, options: LoadOptions): Promise<TargetLevel> {
  return textTarget(engine, await engine.readLevel(idOrUrl, options));
}
