// A hidden file in a frames folder that lists the frames Ridgeline wrote there, with their checksums and their recording.

import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import * as v from "valibot";

const MANIFEST = ".ridgeline-frames.json";
const LOCK = ".ridgeline-lock";
/** A lock that is older than this was left by a process that was killed. */
const STALE_LOCK_MS = 120_000;

const FRAME_NAME = /^\d{3,}\.(jpg|png)$/;

const manifestSchema = v.object({
  version: v.literal(1),
  /** The fingerprint of the recording that the frames belong to. */
  recording: v.string(),
  /** Checksums by file name. */
  frames: v.record(v.pipe(v.string(), v.regex(FRAME_NAME)), v.string()),
});

type Manifest = Omit<v.InferOutput<typeof manifestSchema>, "version">;

export const checksum = (data: Uint8Array | string): string => createHash("sha256").update(data).digest("base64url");

export function readManifest(folder: string): Manifest {
  try {
    return v.parse(manifestSchema, JSON.parse(fs.readFileSync(join(folder, MANIFEST), "utf8")));
  } catch {
    // Without a readable manifest, no file counts as Ridgeline's.
    return { recording: "", frames: {} };
  }
}

/** It is written in `staging` and renamed, so a reader never sees part of it. */
export function writeManifest(folder: string, staging: string, manifest: Manifest): void {
  fs.writeFileSync(join(staging, MANIFEST), JSON.stringify({ version: 1, ...manifest }));
  fs.renameSync(join(staging, MANIFEST), join(folder, MANIFEST));
}

/** Whether the file is still exactly as Ridgeline wrote it. */
export function isOwnFrame(folder: string, { frames }: Manifest, name: string): boolean {
  const path = join(folder, name);
  return Object.hasOwn(frames, name) && fs.lstatSync(path).isFile() && checksum(fs.readFileSync(path)) === frames[name];
}

function tryLock(path: string): boolean {
  try {
    fs.mkdirSync(path);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}

/** Ranges that finish at the same time take turns to change the folder. */
export function withLock(folder: string, work: () => void): void {
  const lock = join(folder, LOCK);
  while (!tryLock(lock)) {
    const since = fs.statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Math.abs(Date.now() - since) > STALE_LOCK_MS) break;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  }
  try {
    work();
  } finally {
    fs.rmSync(lock, { recursive: true, force: true });
  }
}
