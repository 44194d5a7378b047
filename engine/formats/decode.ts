// readLayers without blocking the page: in a browser, a file that would take long is read by a worker of its own.
import type { Remote } from "comlink";
import { loadProjection } from "../geo/crs.ts";
import { type LayerOptions, readLayers } from "./layers.ts";
import { headers } from "./pictures/headers.ts";
import { namedError } from "./read.ts";
import { formatBySignature, isPictureFormat } from "./sniff.ts";
import type { DataByRole, Heightfield, MeshData, Reading, Role } from "./types.ts";
import type { ReaderWorker } from "./worker.ts";

export interface DecodeOptions<As extends Role = Role> extends LayerOptions<As> {
  /** Aborting rejects with the signal's reason, and stops a worker at once. */
  signal?: AbortSignal;
}

/** Up to this many pixels or bytes, reading takes about as long as starting a worker. */
const QUICK = 1_200_000;

export function decode<As extends Role>(
  name: string,
  bytes: Uint8Array,
  options: DecodeOptions<As> & { as: As },
): Promise<Reading<DataByRole[As]>>;
export function decode(
  name: string,
  bytes: Uint8Array,
  options?: DecodeOptions<never>,
): Promise<Reading<Heightfield | MeshData>>;
export function decode(name: string, bytes: Uint8Array, options?: DecodeOptions): Promise<Reading>;
export async function decode(name: string, bytes: Uint8Array, options: DecodeOptions = {}): Promise<Reading> {
  options.signal?.throwIfAborted();
  const isCombined = options.more || (options.terrain && options.sidecars?.size);
  const read = typeof Worker !== "undefined" && (isCombined || isSlow(name, bytes)) ? readInWorker : readLayers;
  const reading = await read(name, bytes, options);
  // A worker loaded it for its own thread only.
  const crs = reading.data.kind !== "mesh" && reading.data.georeference?.crs;
  if (crs) await loadProjection(crs);
  options.signal?.throwIfAborted();
  return reading;
}

function isSlow(name: string, bytes: Uint8Array): boolean {
  try {
    const format = formatBySignature(bytes);
    if (isPictureFormat(format)) {
      const { width, height } = headers[format](bytes);
      return width * height > QUICK;
    }
    // The length of these says little about how much they hold.
    return format === "zip" || format === "tiff" || format === "gltf" || /\.gltf$/i.test(name) || bytes.length > QUICK;
  } catch (cause) {
    throw namedError(name, cause);
  }
}

/** Runs one job in a worker of its own. `done` aborts when it has ended. */
async function inWorker<Result>(
  name: string,
  signal: AbortSignal | undefined,
  job: (api: Remote<ReaderWorker>, done: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const { connect } = await import("./remote-worker.ts");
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

function readInWorker(name: string, bytes: Uint8Array, { signal, ...options }: DecodeOptions): Promise<Reading> {
  return inWorker(name, signal, async (api, done) => {
    const { proxy, transfer } = await import("comlink");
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
    if (typeof Worker === "undefined" || bytes.length < QUICK) return (await import("./zip.ts")).unzip(bytes);
    return await inWorker("the zip reader", signal, (api) => api.unzip(bytes));
  } catch (cause) {
    throw signal?.aborted ? cause : namedError(name, cause);
  }
}
