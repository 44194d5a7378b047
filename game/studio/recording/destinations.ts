// Where a recording goes: a download, a file on disk that is written as it grows, or a new folder of frames.

import type { Frame, Output, RecordingPlan } from "ridgeline";
import { blobOutput, isVideo } from "ridgeline/tools";
import { download } from "../download.ts";

export interface Destination {
  name: string;
  output: Output;
  /** Downloads a recording that was made in memory, and returns it. */
  finish?(this: void): Blob;
  /** Removes what a recording that did not finish has left. */
  discard?(this: void): Promise<void>;
}

/** Only Chromium has these. */
const pickers = window as {
  showSaveFilePicker?(options: { suggestedName: string }): Promise<FileSystemFileHandle & { remove(): Promise<void> }>;
  showDirectoryPicker?(options: { mode: "readwrite" }): Promise<FileSystemDirectoryHandle>;
};

const WRITE_ERRORS: Record<string, string> = {
  NotFoundError: "the folder was moved or deleted during the recording.",
  NotAllowedError: "permission to write there was withdrawn.",
  QuotaExceededError: "the disk is full.",
};

/** A rejection handler that words the browser's error for the user. */
const failedWriting = (name: string) => (cause: DOMException) => {
  throw new Error(`${name}: ${WRITE_ERRORS[cause.name] ?? cause.message}`, { cause });
};

/** Chromium passes large writes through a pipe, and at times reports only that the disk's end of it has closed. */
const write = (stream: FileSystemWritableFileStream, chunk: FileSystemWriteChunkType) =>
  stream.write(chunk).catch((cause: DOMException) => {
    throw cause.name === "AbortError" ? new Error("the disk is full, or was disconnected.", { cause }) : cause;
  });

const BYTES_PER_PIXEL = { jpeg: 0.2, png: 1.5, mp4: 0.04, webm: 0.04 };
const LONG_BYTES = 400e6;

export const likelyBytes = ({ format, width, height, frames }: RecordingPlan): number =>
  BYTES_PER_PIXEL[format] * width * height * frames;

export const canPickFolder = (): boolean => !!pickers.showDirectoryPicker;
export const streamsToDisk = (plan: RecordingPlan): boolean =>
  !!pickers.showSaveFilePicker && likelyBytes(plan) > LONG_BYTES;

async function streamedDestination(suggestedName: string): Promise<Destination | undefined> {
  const file = await pickers.showSaveFilePicker!({ suggestedName }).catch((error: DOMException) => {
    // The picker is refused in another site's frame, and long after the click. A download still works.
    if (error.name !== "SecurityError") throw error;
  });
  if (!file) return undefined;
  const failed = failedWriting(file.name);
  const stream = await file.createWritable().catch(failed);
  return {
    name: file.name,
    output: new WritableStream({
      write: (chunk) => write(stream, chunk).catch(failed),
      close: () => stream.close().catch(failed),
      abort: (reason) => stream.abort(reason),
    }),
    // The picker has made an empty file, and an aborted stream leaves it so.
    async discard() {
      const written = await file.getFile().catch(() => undefined);
      if (written?.size === 0) await file.remove().catch(() => {});
    },
  };
}

export async function fileDestination(base: string, plan: RecordingPlan): Promise<Destination> {
  const { format } = plan;
  const name = isVideo(format) ? `${base}.${format}` : `${base}-frames.zip`;
  const streamed = streamsToDisk(plan) && (await streamedDestination(name));
  if (streamed) return streamed;
  const { stream, blob } = blobOutput(isVideo(format) ? `video/${format}` : "application/zip");
  return { name, output: stream, finish: () => (download(name, blob()), blob()) };
}

/** The frames get a folder of their own within the one that the user picks, so no existing file is replaced or mixed in. */
export async function folderDestination(base: string): Promise<Destination> {
  const parent = await pickers.showDirectoryPicker!({ mode: "readwrite" });
  const taken = new Set<string>();
  for await (const name of parent.keys()) taken.add(name.toLowerCase());
  let name = `${base}-frames`;
  for (let copy = 2; taken.has(name); copy++) name = `${base}-frames-${copy}`;
  const folder = await parent.getDirectoryHandle(name, { create: true }).catch(failedWriting(name));
  const written: string[] = [];
  const writeFrame = async ({ name: frame, bytes }: Frame) => {
    written.push(frame);
    const file = await (await folder.getFileHandle(frame, { create: true })).createWritable();
    await write(file, bytes);
    await file.close();
  };
  return {
    name: `${parent.name}/${name}`,
    output: (frame) => writeFrame(frame).catch(failedWriting(name)),
    async discard() {
      // The user may have put files there meanwhile, so only the frames go, and the folder only if that empties it.
      await Promise.allSettled(written.map((frame) => folder.removeEntry(frame)));
      await parent.removeEntry(name).catch(() => {});
    },
  };
}
