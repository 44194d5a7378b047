// Opens an input as the page will, but with no browser, so that errors appear in the terminal.

import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import type { LevelHost } from "../../engine/engine.ts";
import { buildWorld, emptyWorld } from "../../engine/load-level.ts";
import { applySettings } from "../../engine/apply-settings.ts";
import { requireBinding, settingsForKey } from "../../engine/level/keys.ts";
import { EMPTY_LEVEL } from "../../engine/level/schema.ts";
import { updateWorld } from "../../engine/systems/schedule.ts";
import { games } from "../games.ts";
import { openLaunch } from "../import/launch.ts";
import { readBytes, readerFor, readLevelText } from "./disk.ts";
import type { Input } from "./input.ts";
import { levelFileOf } from "./site.ts";

/** Data is reduced to this many samples a side, since only reading it can fail. */
const MAX_SIDE = 256;

/** A stand-in for the engine, which loads levels by id or path. */
function hostOnDisk(allow?: string[]): LevelHost {
  const host: LevelHost = {
    world: emptyWorld({ readBytes: readerFor() }),
    level: EMPTY_LEVEL,
    readLevel: async (name) => ({ name: basename(name), text: await readLevelText(levelFileOf(name) ?? name) }),
    async load(source, options) {
      const [path, level] = typeof source === "string" ? [source, await host.readLevel(source)] : [undefined, source];
      const readBytes = readerFor(path && (levelFileOf(path) ?? path), allow);
      Object.assign(host, await buildWorld(level, { ...games, ...options, readBytes, maxSide: MAX_SIDE }));
      updateWorld(host.world, 0);
    },
    apply: (settings) => applySettings(host.world, settings),
    press: (key) => host.apply(settingsForKey(host.world, requireBinding(host.level, key)).settings),
  };
  return host;
}

export async function dryRun({ launch, served }: Input, allow?: string[]): Promise<void> {
  await openLaunch(hostOnDisk(allow), launch, {
    addressOf: (route) => fileURLToPath(`file://${route.slice(route.indexOf("/"))}`),
    bytesOf: ({ route }) => readBytes(served.get(decodeURIComponent(route))!),
  });
}
