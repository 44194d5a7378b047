// TIFF's LZW, by hand: geotiff 3 builds an array for every code, and took over 5 times as long on a 1500 x 1500 grid.

const CLEAR = 256;
const END = 257;
const FIRST_FREE = 258;
const TABLE_SIZE = 4096;

/** Where each string starts in the output. The next one starts a byte before it ends, as strings share that byte. */
const starts = new Int32Array(TABLE_SIZE + 1);

/** Every string in the table is a range of the output so far, so decoding is copying. Returns the length. */
export function decodeLzw(input: Uint8Array, output: Uint8Array): number {
  // prettier-ignore
  let codeSize = 9, free = FIRST_FREE, from = 0, to = 0, bits = 0, bitCount = 0;
  while (to < output.length) {
    for (; bitCount < codeSize; bitCount += 8) {
      if (from === input.length) return to;
      bits = (bits << 8) | input[from++];
    }
    bitCount -= codeSize;
    const code = (bits >> bitCount) & ((1 << codeSize) - 1);
    // The new string is this one and the byte that will follow it.
    if (free <= TABLE_SIZE) starts[free] = to;
    if (code < CLEAR) output[to++] = code;
    else if (code > END) {
      if (code >= free) throw new Error("bad LZW code");
      let at = starts[code];
      const end = Math.min(output.length, to + starts[code + 1] - at + 1);
      while (to < end) output[to++] = output[at++];
    } else {
      if (code === END) break;
      codeSize = 9;
      free = FIRST_FREE;
      continue;
    }
    if (++free === 1 << codeSize && codeSize < 12) codeSize++;
  }
  return to;
}
