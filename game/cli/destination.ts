// Where a recording is written. It grows under a hidden name, and takes its own only once it is whole.
// Every call is synchronous, so that Ctrl-C cannot come between a write and the cleaning up.

import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { frameName, type Plan } from "../../engine/capture/plan.ts";
import { headers } from "../../engine/formats/pictures/headers.ts";
import { fileError } from "./disk.ts";

export interface Destination {
  /** `place` is a frame's number in a folder, and a position in a file. */
  write(this: void, bytes: Uint8Array, place: number): void;
  finish(): void;
}

const FRAME = /^\d{3,}\.(jpg|png)$/i;

function onDisk<Result>(name: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    throw fileError(name, cause);
  }
}

/** A hidden folder inside `folder`. When the process ends it goes, and so do the folders made for it if they are empty. */
function stagingIn(folder: string): string {
  const firstMade = fs.mkdirSync(resolve(folder), { recursive: true });
  const staging = fs.mkdtempSync(join(folder, ".ridgeline-"));
  process.once("exit", () => {
    fs.rmSync(staging, { recursive: true, force: true });
    for (let made = resolve(folder); firstMade && made.startsWith(firstMade); made = dirname(made)) {
      if (fs.readdirSync(made).length === 0) fs.rmdirSync(made);
    }
  });
  return staging;
}

export function fileDestination(path: string, overwrite = false): Destination {
  const checkFree = () => {
    const found = onDisk(path, () => fs.lstatSync(path, { throwIfNoEntry: false }));
    if (found?.isDirectory()) throw new Error(`${path} is a folder. Choose another name.`);
    if (found && !overwrite) throw new Error(`${path} exists already. Choose another name, or add --overwrite.`);
  };
  checkFree();
  const staged = onDisk(path, () => join(stagingIn(dirname(path)), `${basename(path)}.part`));
  const file = onDisk(path, () => fs.openSync(staged, "w"));
  return {
    write(bytes, position) {
      for (let done = 0; done < bytes.length;)
        done += onDisk(path, () => fs.writeSync(file, bytes, done, bytes.length - done, position + done));
    },
    finish() {
      checkFree();
      onDisk(path, () => {
        fs.closeSync(file);
        fs.renameSync(staged, path);
      });
    },
  };
}

function isLike(path: string, plan: Plan): boolean {
  if (basename(path) !== frameName(plan, Number.parseInt(basename(path)))) return false;
  const { width, height } = onDisk(path, () => headers[plan.format as "jpeg" | "png"](fs.readFileSync(path)));
  return width === plan.width && height === plan.height;
}

/** A range shares the folder with other ranges, and so minds only its own numbers. Other files are never touched. */
export function folderDestination(folder: string, plan: Plan, { range = false, overwrite = false }): Destination {
  const names = new Set(Array.from({ length: plan.frames }, (_, i) => frameName(plan, plan.start + i)));
  /** The old frames that the new ones replace. */
  function replaced(): string[] {
    const old = onDisk(folder, () => (fs.existsSync(folder) ? fs.readdirSync(folder) : [])).filter((name) =>
      FRAME.test(name),
    );
    const others = range ? old.filter((name) => !names.has(name)) : [];
    const stranger = [others[0], others.at(-1)].find((name) => name && !isLike(join(folder, name), plan));
    if (stranger)
      throw new Error(
        `${join(folder, stranger)} is of another size or format, so it is from another recording. Choose another folder.`,
      );
    const inTheWay = range ? old.filter((name) => names.has(name)) : old;
    if (inTheWay.length === 0 || overwrite) return inTheWay;
    throw new Error(
      `${folder} holds frames already, such as ${inTheWay[0]}. Choose another folder, or add --overwrite to replace them.`,
    );
  }
  replaced();
  const staging = onDisk(folder, () => stagingIn(folder));
  return {
    write: (bytes, index) => onDisk(folder, () => fs.writeFileSync(join(staging, frameName(plan, index)), bytes)),
    finish() {
      const old = replaced();
      onDisk(folder, () => {
        for (const name of old) fs.rmSync(join(folder, name));
        for (const name of names) fs.renameSync(join(staging, name), join(folder, name));
      });
    },
  };
}
