// The worker behind decode.ts: reads files, and transfers the result's arrays instead of copying them.
import { expose, transfer } from "comlink";
import { type LayerOptions, readLayers } from "./layers.ts";

function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return value && typeof value === "object" ? Object.values(value).flatMap(buffersIn) : [];
}

/** Functions cross to a worker only as arguments of their own, so the options' callbacks follow their `keys`. */
async function read(name: string, bytes: Uint8Array, data: LayerOptions, keys: string[], ...callbacks: unknown[]) {
  const options = { ...data, ...Object.fromEntries(keys.map((key, i) => [key, callbacks[i]])) };
  const reading = await readLayers(name, bytes, options);
  return transfer(reading, [...new Set(buffersIn(reading.data))]);
}

async function unzip(bytes: Uint8Array) {
  const files = (await import("./zip.ts")).unzip(bytes);
  return transfer(files, [...new Set(buffersIn([...files.values()]))]);
}

const api = { read, unzip };
export type ReaderWorker = typeof api;
expose(api);
