// A zlib stream through the platform's own inflate, which is twice as fast as any in script.

/** A browser inflates all of a piece at once, to as much as a thousand times its size. */
const PIECE = 65536;

/** Fills `out` as far as the stream goes, and gives the count. Rejects damage, and padding after the stream too. */
export async function inflateInto(out: Uint8Array, packed: Uint8Array<ArrayBuffer>): Promise<number> {
  let [sent, filled] = [0, 0];
  const pieces = new ReadableStream<BufferSource>({
    pull: (stream) => (sent < packed.length ? stream.enqueue(packed.subarray(sent, (sent += PIECE))) : stream.close()),
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  while (filled <= out.length) {
    const { value } = await reader.read();
    if (!value) return filled;
    out.set(value.subarray(0, out.length - filled), filled);
    filled += value.length;
  }
  await reader.cancel();
  return out.length;
}
