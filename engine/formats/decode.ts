// readFile without blocking the page: in a browser, a file that would take long is read by a worker of its own.
import { loadProjection } from "../geo/crs.ts";
import { headers } from "./pictures/headers.ts";
import { namedError, readFile } from "./read.ts";
import { sniff } from "./sniff.ts";
import type { DataByRole, Heightfield, MeshData, Reading, ReadOptions, Role } from "./types.ts";
import type { FromWorker, ToWorker } from "./worker.ts";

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
  const read = typeof Worker !== "undefined" && isSlow(name, bytes, options.as) ? readInWorker : readFile;
  const reading = await read(name, bytes, options);
  // A worker loaded it for its own thread only.
  const crs = reading.data.kind !== "mesh" && reading.data.georeference?.crs;
  if (crs) await loadProjection(crs);
  options.signal?.throwIfAborted();
  return reading;
}

function isSlow(name: string, bytes: Uint8Array, role?: Role): boolean {
  try {
    const format = sniff(name, bytes, role);
    if (format === "png" || format === "jpeg" || format === "bmp") {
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
  const { as, corrections, maxSide, onProgress, sibling, signal } = options;
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const send = (message: ToWorker, transfer: Transferable[] = []) => worker.postMessage(message, transfer);
  const finished = new AbortController();
  try {
    return await new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: finished.signal });
      worker.onerror = (event) => reject(namedError(name, event.message ?? "the reader could not be loaded"));
      worker.onmessage = ({ data: message }: MessageEvent<FromWorker>) => {
        if ("reading" in message) resolve(message.reading);
        else if ("error" in message) reject(new Error(message.error));
        else if ("progress" in message) onProgress?.(message.progress);
        else {
          sibling!(message.wanted).then(
            (found) => send({ found }),
            (error: unknown) => send({ notFound: error instanceof Error ? error.message : String(error) }),
          );
        }
      };
      const copy = new Uint8Array(bytes);
      send({ name, bytes: copy, options: { as, corrections, maxSide }, hasSiblings: !!sibling }, [copy.buffer]);
    });
  } finally {
    finished.abort();
    worker.terminate();
  }
}
