// A PNG's container: chunks with checksums, and the one zlib stream that its pixel chunks hold between them.
import { crc32 } from "../crc32.ts";

export interface Chunk {
  type: string;
  content: Uint8Array;
  /** The type and the content, which the checksum covers. */
  typeAndContent: Uint8Array;
  crc: number;
}

export function pngChunks(bytes: Uint8Array): Chunk[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const chunks: Chunk[] = [];
  for (let at = 8; at + 12 <= bytes.length;) {
    const end = at + 8 + view.getUint32(at);
    if (end + 4 > bytes.length) break;
    const typeAndContent = bytes.subarray(at + 4, end);
    const type = String.fromCharCode(...typeAndContent.subarray(0, 4));
    chunks.push({ type, content: typeAndContent.subarray(4), typeAndContent, crc: view.getInt32(end) });
    if (type === "IEND") return chunks;
    at = end + 4;
  }
  throw new Error("the PNG is cut off");
}

export function verifyChecksum({ type, typeAndContent, crc }: Chunk): void {
  if (crc32(typeAndContent) !== crc) throw new Error(`its ${type} chunk fails its checksum`);
}

/** Inflated a piece at a time, so that nothing past what is wanted is expanded. */
const INFLATE_CHUNK_BYTES = 16384;

/** The first `length` bytes that the parts inflate to. */
export async function inflate(parts: Uint8Array[], length: number): Promise<Uint8Array> {
  // Without zlib's header and trailer: some writers get the Adler sum wrong, and the chunks have checksums anyway.
  const packed = new Uint8Array(await new Blob(parts as BlobPart[]).arrayBuffer()).subarray(2, -4);
  const pieces = new ReadableStream({
    start(input) {
      for (let at = 0; at < packed.length; at += INFLATE_CHUNK_BYTES)
        input.enqueue(packed.subarray(at, at + INFLATE_CHUNK_BYTES));
      input.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const out = new Uint8Array(length);
  for (let filled = 0; filled < length;) {
    const { value } = await reader.read();
    if (!value) throw new Error("it has too little data for its pixels");
    out.set(value.subarray(0, length - filled), filled);
    filled += value.length;
  }
  reader.cancel().catch(() => {});
  return out;
}
