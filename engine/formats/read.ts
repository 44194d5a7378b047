// Reads a file of any format. PNG is built in; other readers, and their list, load on first use.
import { resolveAmbiguity } from "./ambiguity.ts";
import { checkLimit } from "./limits.ts";
import { decodeRaster } from "./pictures/png.ts";
import { readRaster } from "./pictures/raster.ts";
import type { Reader } from "./readers.ts";
import { sniff } from "./sniff.ts";
import type { DataByRole, Reading, ReadOptions, Role, Source } from "./types.ts";

/** Every failure is an Error whose message starts with `name`. The bytes are left as they were. */
export async function readFile<As extends Role = Role>(name: string, bytes: Uint8Array, options: ReadOptions<As> = {}) {
  const { onProgress = () => {}, maxSide = Infinity } = options;
  try {
    checkLimit("bytes", bytes.length);
    let reading = await resolveAmbiguity(options, (corrections) =>
      readSource({ ...options, name, bytes, corrections, onProgress, readInner: readFile }),
    );
    const { data } = reading;
    if (data.kind === "mesh" && data.indices.length === 0) {
      reading.assumptions.push({ text: "The file has no faces, so it is drawn as points.", used: {} });
    } else if ("width" in data && Math.max(data.width, data.height) > maxSide) {
      reading = (await import("./downsample.ts")).downsample({ ...reading, data }, maxSide);
    }
    onProgress(1);
    return reading as Reading<DataByRole[As]>;
  } catch (cause) {
    throw namedError(name, cause);
  }
}

async function readSource(source: Source): Promise<Reading> {
  const format = await sniff(source.name, source.bytes, source);
  const reader: Reader =
    format === "png" && source.as !== "mesh" && source.as !== "route"
      ? { decodeRaster }
      : await (await import("./readers.ts")).loadReader(format, source.as);
  return "read" in reader ? reader.read(source) : readRaster(await reader.decodeRaster(source.bytes), source);
}

export function namedError(name: string, cause: unknown): Error {
  const message = cause instanceof Error ? cause.message : String(cause);
  return new Error(name + (message.startsWith("is ") ? " " : ": ") + message, { cause });
}
