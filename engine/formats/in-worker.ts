// The page's side of worker.ts.
import { proxy, type Remote, transfer } from "comlink";
import type { LayerOptions } from "./layers.ts";
import { namedError } from "./read.ts";
import { connect } from "./remote-worker.ts";
import type { Reading } from "./types.ts";
import type { ReaderWorker } from "./worker.ts";

/** Up to this many bytes, unpacking takes about as long as starting a worker. */
const SMALL_ZIP = 500_000;

/** Runs one job in a worker of its own. `done` aborts when it has ended. */
async function inWorker<Result>(
  name: string,
  signal: AbortSignal | undefined,
  job: (api: Remote<ReaderWorker>, done: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const worker = connect<ReaderWorker>(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }), name);
  const done = new AbortController();
  signal?.addEventListener("abort", () => worker.terminate(signal.reason), { signal: done.signal });
  try {
    signal?.throwIfAborted();
    return await worker.call((api) => job(api, done.signal));
  } finally {
    done.abort();
    worker.terminate();
  }
}

export function readInWorker(
  name: string,
  bytes: Uint8Array,
  { signal, ...options }: LayerOptions & { signal?: AbortSignal },
): Promise<Reading> {
  return inWorker(name, signal, async (api, done) => {
    // Progress travels on a channel of its own, so some may arrive after the result.
    const onProgress = (fraction: number) => (done.aborted ? undefined : options.onProgress?.(fraction));
    const entries = Object.entries({ ...options, onProgress });
    const callbacks = entries.filter((entry): entry is [string, () => never] => typeof entry[1] === "function");
    const data = Object.fromEntries(entries.filter(([, value]) => typeof value !== "function"));
    const [keys, proxies] = [callbacks.map(([key]) => key), callbacks.map(([, callback]) => proxy(callback))];
    const copy = new Uint8Array(bytes);
    return api.read(name, transfer(copy, [copy.buffer]), data, keys, ...proxies);
  });
}

/** Every file of a zip, by name. */
export async function unzipInBackground(name: string, bytes: Uint8Array, signal?: AbortSignal) {
  try {
    if (typeof Worker === "undefined" || bytes.length < SMALL_ZIP) return (await import("./zip.ts")).unzip(bytes);
    return await inWorker("the zip reader", signal, (api) => api.unzip(bytes));
  } catch (cause) {
    throw signal?.aborted ? cause : namedError(name, cause);
  }
}
