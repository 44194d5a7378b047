// Tells which files on disk are inputs, and which runs are ranges of one recording.

import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { sep } from "node:path";
import type { RecordingPlan } from "ridgeline";
import { version } from "../../package.json";
import { checksum } from "./frame-manifest.ts";
import type { Input } from "./input.ts";
import { SITE } from "./site.ts";

/** The same for every name and link that leads to a file. */
function fileId(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  // Some network and FAT drives have no file numbers.
  return stats && (stats.ino ? `${stats.dev}:${stats.ino}` : realpathSync.native(path));
}

/** Inputs are the files that the user named, those that they refer to, and the shipped ones. */
export function inputTest({ served }: Input): (path: string) => boolean {
  const isShipped = (path: string) => realpathSync(path).startsWith(realpathSync(SITE) + sep);
  return (path) => existsSync(path) && (isShipped(path) || [...served.values()].map(fileId).includes(fileId(path)));
}

/** Covers all that decides the pictures but the range. Files count by content, so ranges may run in any folder. */
export function recordingFingerprint({ launch, served, game }: Input, plan: RecordingPlan): string {
  const contents = new Map([...served].map(([route, path]) => [route, checksum(readFileSync(path))]));
  const byContent = (key: string, value: string) => (key === "route" ? contents.get(decodeURIComponent(value)) : value);
  const settings = Object.entries(launch.settings).sort(([a], [b]) => (a < b ? -1 : 1));
  const parts = [
    version,
    { ...launch, settings },
    [...contents.values()],
    { ...plan, start: 0, frames: 0, sound: undefined, filmSeconds: undefined },
    ...(game ? [game.script] : []),
  ];
  return checksum(JSON.stringify(parts, byContent));
}
