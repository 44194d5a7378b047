// readFile without blocking the page: in a browser, a file that would take long is read by a worker of its own.
import { loadProjection } from "../geo/crs.ts";
import { headers } from "./pictures/headers.ts";
import { namedError, readFile } from "./read.ts";
import { isPictureFormat, sniff } from "./sniff.ts";
import type { DataByRole, Heightfield, MeshData, Reading, ReadOptions, Role } from "./types.ts";
import type { ReaderWorker } from "./worker.ts";

export interface DecodeOptions<As extends Role = Role> extends ReadOptions<As> {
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
  const read = typeof Worker !== "undefined" && isSlow(name, bytes, options) ? readInWorker : readFile;
  const reading = await read(name, bytes, options);
  // A worker loaded it for its own thread only.
  const crs = reading.data.kind !== "mesh" && reading.data.georeference?.crs;
  if (crs) await loadProjection(crs);
  options.signal?.throwIfAborted();
  return reading;
}

function isSlow(name: string, bytes: Uint8Array, options: ReadOptions): boolean {
  try {
    const format = sniff(name, bytes, options);
    if (isPictureFormat(format)) {
      const { width, height } = headers[format](bytes);
      return width * height > QUICK;
    }
    // The length of these says little about how much they hold.
    return format === "zip" || format === "tiff" || format === "gltf" || bytes.length > QUICK;
  } catch (cause) {
    throw namedError(name, cause);
  }
}

async function readInWorker(name: string, bytes: Uint8Array, options: DecodeOptions): Promise<Reading> {
  const { onProgress, sibling, signal, ...settings } = options;
  const [{ proxy, transfer }, { connect }] = await Promise.all([import("comlink"), import("./remote-worker.ts")]);
  const worker = connect<ReaderWorker>(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
  const done = new AbortController();
  signal?.addEventListener("abort", () => worker.terminate(signal.reason), { signal: done.signal });
  // Progress travels on a channel of its own, so some may arrive after the result.
  const progress = proxy((fraction: number) => (done.signal.aborted ? undefined : onProgress?.(fraction)));
  try {
    signal?.throwIfAborted();
    const copy = new Uint8Array(bytes);
    return await worker.call((read) =>
      read(name, transfer(copy, [copy.buffer]), settings, progress, sibling && proxy(sibling)),
    );
  } catch (cause) {
    throw signal?.aborted || (cause as Error).message.startsWith(name) ? cause : namedError(name, cause);
  } finally {
    done.abort();
    worker.terminate();
  }
}
