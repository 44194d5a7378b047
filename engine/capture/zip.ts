// Frames as a zip that is written as they come. They are compressed already, so they are only stored.

import { Zip, ZipPassThrough } from "fflate";
import type { Frame } from "./frames.ts";
import type { Chunk } from "./outputs.ts";
import type { Plan } from "./plan.ts";

/** Small pieces are gathered, because each write has a cost. */
const CHUNK_BYTES = 4 << 20;
/** The limits of a zip without the Zip64 extension, which fflate does not write. */
const [MAX_ENTRIES, MAX_BYTES] = [65_535, 4e9];

export async function writeZip(frames: AsyncIterable<Frame>, plan: Plan, write: (chunk: Chunk) => Promise<void>) {
  const tooLarge = new Error(`A zip holds at most ${MAX_ENTRIES} frames and 4 GB. A folder or a video would work.`);
  if (plan.frames > MAX_ENTRIES) throw tooLarge;
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  let [position, size] = [0, 0];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
    size += piece.length;
  });
  async function flush() {
    await write({ type: "write", data: new Uint8Array(await new Blob(pieces.splice(0)).arrayBuffer()), position });
    position = size;
  }
  for await (const { index, name, bytes } of frames) {
    const entry = new ZipPassThrough(name);
    zip.add(entry);
    entry.push(bytes, true);
    // Fail early when the frames so far show that the rest cannot fit.
    if (size > MAX_BYTES || (size * plan.frames) / (index + 1 - plan.start) > 2 * MAX_BYTES) throw tooLarge;
    if (size - position >= CHUNK_BYTES) await flush();
  }
  zip.end();
  await flush();
}
