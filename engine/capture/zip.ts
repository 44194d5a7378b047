// Frames as a zip that is written as they come. They are compressed already, so they are only stored.

import { makeZip } from "client-zip";
import type { Chunk } from "./outputs.ts";
import type { Frame } from "./shooting.ts";

/** A zip comes in many small pieces, and each write has a cost. */
const CHUNK_BYTES = 4 << 20;

export async function writeZip(frames: AsyncIterable<Frame>, write: (chunk: Chunk) => Promise<void>): Promise<void> {
  async function* entries() {
    for await (const { name, bytes } of frames) yield { name, input: bytes };
  }
  const reader = makeZip(entries()).getReader();
  let [data, filled, position] = [new Uint8Array(CHUNK_BYTES), 0, 0];
  for (let done = false; !done;) {
    const { value } = await reader.read();
    done = !value;
    if (!value || filled + value.length > data.length) {
      await write({ type: "write", data: data.subarray(0, filled), position });
      [data, filled, position] = [new Uint8Array(Math.max(CHUNK_BYTES, value?.length ?? 0)), 0, position + filled];
    }
    data.set(value ?? [], filled);
    filled += value?.length ?? 0;
  }
}
