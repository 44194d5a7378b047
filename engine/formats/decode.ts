// readLayers without blocking the page: in a browser, a file that would take long is read by a worker of its own.
import { loadProjection } from "../geo/crs.ts";
import type { LayerOptions } from "./layers.ts";
import { pngHeader } from "./pictures/png-header.ts";
import { namedError, readFile } from "./read.ts";
import { formatBySignature, isPictureFormat } from "./sniff.ts";
import type { DataByRole, Reading, Role } from "./types.ts";

export interface DecodeOptions<As extends Role = Role> extends LayerOptions<As> {
  /** Aborting rejects with the signal's reason, and stops a worker at once. */
  signal?: AbortSignal;
}

/** Up to this many pixels or bytes, reading takes about as long as starting a worker. */
const QUICK = 1_200_000;

export async function decode<As extends Role = Role>(name: string, bytes: Uint8Array, options: DecodeOptions<As> = {}) {
  options.signal?.throwIfAborted();
  const read = await readerFor(name, bytes, options);
  const reading: Reading = await read(name, bytes, options);
  // A worker loaded it for its own thread only.
  const crs = "georeference" in reading.data && reading.data.georeference?.crs;
  if (crs) await loadProjection(crs);
  options.signal?.throwIfAborted();
  return reading as Reading<DataByRole[As]>;
}

async function readerFor(name: string, bytes: Uint8Array, options: DecodeOptions) {
  // A small picture with no sidecar has no coordinates, so it needs no draping.
  if (!options.more && !(options.terrain && options.sidecars?.size) && !(await isSlow(name, bytes))) return readFile;
  if (typeof Worker === "undefined") return (await import("./layers.ts")).readLayers;
  return (await import("./in-worker.ts")).readInWorker;
}

async function isSlow(name: string, bytes: Uint8Array): Promise<boolean> {
  try {
    const format = formatBySignature(bytes);
    if (isPictureFormat(format)) {
      const header = format === "png" ? pngHeader : (await import("./pictures/headers.ts")).headers[format];
      const { width, height } = header(bytes);
      return width * height > QUICK;
    }
    // The length of these says little about how much they hold.
    return format === "zip" || format === "tiff" || format === "gltf" || /\.gltf$/i.test(name) || bytes.length > QUICK;
  } catch (cause) {
    throw namedError(name, cause);
  }
}
