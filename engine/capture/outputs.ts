// Where a recording goes: a stream that holds one file, or a function that takes each frame.

import type { Frame } from "./frames.ts";

/** Bytes for a position in a file. The stream of a file handle's `createWritable()` takes these as they are. */
export interface Chunk {
  type: "write";
  data: Uint8Array<ArrayBuffer>;
  position: number;
}

/** It is called in order, and the next frame waits for it. */
export type FrameSink = (frame: Frame) => unknown;

export type Output = WritableStream<Chunk> | FrameSink;

/** Gathers a file as a Blob, which the browser moves to disk as it grows. */
export function blobOutput(type: string): { stream: WritableStream<Chunk>; blob: () => Blob } {
  let blob = new Blob([], { type });
  const write = ({ data, position }: Chunk) => {
    const gap = new Uint8Array(Math.max(0, position - blob.size));
    blob = new Blob([blob.slice(0, position), gap, data, blob.slice(position + data.length)], { type });
  };
  return { stream: new WritableStream({ write }), blob: () => blob };
}
