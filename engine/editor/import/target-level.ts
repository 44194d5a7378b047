// What filling slots needs to know of a level: the running one, or one that is not loaded yet.

import { builtIn } from "../../components/built-in.ts";
import type { LoadOptions } from "../../core/assets.ts";
import type { Settings } from "../../core/fields.ts";
import { property } from "../../core/property.ts";
import type { Engine } from "../../engine.ts";
import type { Level } from "../../level/schema.ts";
import type { EntityDescription } from "../../level/spawn.ts";
import { parseJson, type LevelText } from "../../level/text.ts";
import type { TargetLevel } from "./slots.ts";

/** The part of an engine that importing files needs. The command line implements it without a browser. */
export type LevelHost = Pick<Engine, "world" | "level" | "load" | "readLevel" | "apply" | "press">;

export function runningTarget({ level, world }: LevelHost): TargetLevel {
  return {
    title: level.title,
    slots: level.slots,
    own: (path) => property(world, path).original,
    now: (path) => property(world, path).read(),
  };
}

/** `source` is a level's text, id or URL. It is read unchecked; loading the level then reports any error. */
export async function unloadedTarget(
  host: LevelHost,
  source: LevelText | string,
  options: LoadOptions,
): Promise<TargetLevel> {
  const file = typeof source === "string" ? await host.readLevel(source, options) : source;
  const level = ((await parseJson(file)) ?? {}) as Partial<Level>;
  const { title = file.name, slots = {}, entities = [], edits = {} } = level;
  const own = (path: string) => {
    const [name, type, key] = path.split(".");
    const entity = (entities as EntityDescription[]).find((each) => each.name === name);
    // The running world has only the components that its own level uses.
    const component = [...host.world.components.values(), ...Object.values(builtIn)].find((each) => each.name === type);
    return (entity?.[type] as Settings | undefined)?.[key] ?? (component?.defaults as Settings | undefined)?.[key];
  };
  return { title, slots, own, now: (path) => edits[path] ?? own(path) };
}
