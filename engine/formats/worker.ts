// The worker behind decode.ts: reads a file, and transfers its arrays instead of copying them.
import { expose, transfer } from "comlink";
import { readFile } from "./read.ts";
import type { ReadOptions } from "./types.ts";

function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return value && typeof value === "object" ? Object.values(value).flatMap(buffersIn) : [];
}

/** Callbacks cross to a worker only as arguments of their own. */
async function read(name: string, bytes: Uint8Array, options: ReadOptions, ...[onProgress, sibling]: Callbacks) {
  const reading = await readFile(name, bytes, { ...options, onProgress, sibling });
  return transfer(reading, [...new Set(buffersIn(reading.data))]);
}

type Callbacks = [ReadOptions["onProgress"], ReadOptions["sibling"]];
export type ReaderWorker = typeof read;
expose(read);
