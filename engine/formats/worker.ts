// The far side of decode.ts: reads one file and hands its arrays over without copying them.
import { namedError, readFile } from "./read.ts";
import type { Reading, ReadOptions } from "./types.ts";

type Job = { name: string; bytes: Uint8Array; options: ReadOptions; hasSiblings: boolean };
type Answer = { found: Uint8Array } | { notFound: string };
export type ToWorker = Job | Answer;
export type FromWorker = { reading: Reading } | { error: string } | { progress: number } | { wanted: string };

const send = (message: FromWorker, transfer: Transferable[] = []) => postMessage(message, { transfer });

/** Readers ask for one sibling at a time. */
function sibling(wanted: string): Promise<Uint8Array> {
  send({ wanted });
  return new Promise((resolve, reject) => {
    onmessage = ({ data }: MessageEvent<Answer>) =>
      "found" in data ? resolve(data.found) : reject(new Error(data.notFound));
  });
}

async function run({ name, bytes, options, hasSiblings }: Job): Promise<void> {
  const onProgress = (progress: number) => send({ progress });
  const reading = await readFile(name, bytes, { ...options, onProgress, sibling: hasSiblings ? sibling : undefined });
  try {
    send({ reading }, [...new Set(buffersIn(reading.data))]);
  } catch (cause) {
    throw namedError(name, cause);
  }
}

function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return value && typeof value === "object" ? Object.values(value).flatMap(buffersIn) : [];
}

onmessage = ({ data }: MessageEvent<Job>) => run(data).catch((error: Error) => send({ error: error.message }));
