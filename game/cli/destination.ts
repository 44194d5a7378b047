// Where a recording is written: one file, or a folder of frames. Neither ever replaces an input.

import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import type { RecordingPlan } from "ridgeline";
import { frameName } from "ridgeline/tools";
import { onDisk } from "./disk.ts";
import { checksum, isOwnFrame, readManifest, withLock, writeManifest } from "./frame-manifest.ts";
import { createStaging } from "./staging.ts";

export interface Destination {
  /** `position` is a frame's number in a folder, and a byte offset in a file. */
  write(this: void, bytes: Uint8Array, position: number): void;
  finish(): void;
}

interface Options {
  overwrite?: boolean;
  isInput(this: void, path: string): boolean;
}

export function fileDestination(path: string, { overwrite, isInput }: Options): Destination {
  const checkFree = () => {
    const found = fs.lstatSync(path, { throwIfNoEntry: false });
    if (found?.isDirectory()) throw new Error(`${path} is a folder. Choose another name.`);
    if (found && isInput(path)) throw new Error(`${path} is an input, which is never replaced. Choose another name.`);
    if (found && !overwrite) throw new Error(`${path} exists already. Choose another name, or add --overwrite.`);
  };
  onDisk(path, checkFree);
  const staging = createStaging(dirname(path), path);
  const staged = join(staging.path, `${basename(path)}.part`);
  const file = staging.run(() => fs.openSync(staged, "w"));
  return {
    write(bytes, position) {
      for (let done = 0; done < bytes.length;)
        done += staging.run(() => fs.writeSync(file, bytes, done, bytes.length - done, position + done));
    },
    finish: () =>
      staging.run(() => {
        checkFree();
        fs.closeSync(file);
        fs.renameSync(staged, path);
      }),
  };
}

interface FolderOptions extends Options {
  /** Equal for all ranges of one recording, and for no other. */
  recording: string;
  /** A range shares the folder with the recording's other ranges. */
  range: boolean;
}

/** The old frames to delete, and the manifest of those that stay. Throws if the new ones cannot safely go there. */
function planReplacement(folder: string, plan: RecordingPlan, names: Set<string>, options: FolderOptions) {
  const { recording, range, overwrite, isInput } = options;
  const refuse = (name: string, why: string) => new Error(`${join(folder, name)} ${why}. Choose another folder.`);
  const manifest = readManifest(folder);
  const isRange = range && manifest.recording === recording;
  const replaced: string[] = [];
  const kept: Record<string, string> = {};
  for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) {
    // Some file systems ignore case.
    const collides = names.has(name.toLowerCase());
    if (isRange && !collides && Object.hasOwn(manifest.frames, name)) {
      kept[name] = manifest.frames[name];
    } else if (isOwnFrame(folder, manifest, name)) {
      if (range && !collides) throw refuse(name, "is from another recording: its input, settings or size differ");
      if (isInput(join(folder, name))) throw refuse(name, "is an input, which is never replaced");
      replaced.push(name);
    } else if (collides || name.toLowerCase().replaceAll(/\d/g, "0") === frameName(plan, 0)) {
      const what = isInput(join(folder, name)) ? "an input" : "not a frame as Ridgeline wrote it";
      throw refuse(name, `has a frame's name but is ${what}, so it is never replaced`);
    }
  }
  if (replaced.length === 0 || overwrite) return { replaced, kept };
  throw new Error(
    `${folder} holds frames already, such as ${replaced[0]}. Choose another folder, or add --overwrite to replace them.`,
  );
}

export function folderDestination(folder: string, plan: RecordingPlan, options: FolderOptions): Destination {
  const names = new Set(Array.from({ length: plan.frames }, (_, i) => frameName(plan, plan.start + i)));
  onDisk(folder, () => planReplacement(folder, plan, names, options));
  const staging = createStaging(folder, folder);
  const written: Record<string, string> = {};
  function commit() {
    const { replaced, kept } = planReplacement(folder, plan, names, options);
    for (const name of replaced) fs.rmSync(join(folder, name));
    writeManifest(folder, staging.path, { recording: options.recording, frames: { ...kept, ...written } });
    for (const name of names) fs.renameSync(join(staging.path, name), join(folder, name));
  }
  return {
    write(bytes, index) {
      const name = frameName(plan, index);
      staging.run(() => fs.writeFileSync(join(staging.path, name), bytes));
      written[name] = checksum(bytes);
    },
    finish: () => staging.run(() => withLock(folder, commit)),
  };
}
