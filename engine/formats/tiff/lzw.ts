// TIFF's LZW, by hand: geotiff 3 builds an array for every code, and took over 5 times as long on a 1500 x 1500 grid.

const [CLEAR, END, FIRST_FREE, TABLE_SIZE] = [256, 257, 258, 4096];

/** Every string in the table is a range of the output so far, so decoding is copying. Returns the length. */
export function decodeLzw(input: Uint8Array, output: Uint8Array): number {
  const starts = new Uint32Array(TABLE_SIZE);
  const lengths = new Uint32Array(TABLE_SIZE);
  let [codeSize, free, to] = [9, FIRST_FREE, 0];
  for (let bit = 0; bit + codeSize <= 8 * input.length && to < output.length;) {
    const from = bit >>> 3;
    const window = (input[from] << 16) | (input[from + 1] << 8) | input[from + 2];
    const code = (window >> (24 - codeSize - (bit & 7))) & ((1 << codeSize) - 1);
    bit += codeSize;
    if (code === END) break;
    if (code === CLEAR) {
      codeSize = 9;
      free = FIRST_FREE;
      continue;
    }
    if (code >= free) throw new Error("bad LZW code");
    const start = to;
    if (code < CLEAR) output[to++] = code;
    else for (let at = starts[code], end = at + lengths[code]; at < end; at++) output[to++] = output[at];
    if (free === TABLE_SIZE) continue;
    // The new string is this one and the byte that will follow it.
    starts[free] = start;
    lengths[free++] = to - start + 1;
    if (free === 1 << codeSize && codeSize < 12) codeSize++;
  }
  return Math.min(to, output.length);
}
