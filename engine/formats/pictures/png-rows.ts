// One row of a PNG, from its stored bytes to samples.

const [NONE, SUB, UP, AVERAGE, PAETH] = [0, 1, 2, 3, 4];

/** Reverses a row's filter in place, by adding its predictor back. `step` is a pixel's bytes. */
export function unfilter(filter: number, row: Uint8Array, above: Uint8Array, step: number): void {
  const { length } = row;
  if (filter === SUB) for (let i = step; i < length; i++) row[i] += row[i - step];
  else if (filter === UP) for (let i = 0; i < length; i++) row[i] += above[i];
  else if (filter === AVERAGE)
    for (let i = 0; i < length; i++) row[i] += ((i < step ? 0 : row[i - step]) + above[i]) >> 1;
  else if (filter === PAETH)
    for (let i = 0; i < length; i++) row[i] += i < step ? above[i] : paeth(row[i - step], above[i], above[i - step]);
  else if (filter !== NONE) throw new Error(`a row has the unknown filter ${filter}`);
}

function paeth(left: number, up: number, corner: number): number {
  const fromLeft = Math.abs(up - corner);
  const fromUp = Math.abs(left - corner);
  const fromCorner = Math.abs(left + up - 2 * corner);
  return fromLeft <= fromUp && fromLeft <= fromCorner ? left : fromUp <= fromCorner ? up : corner;
}

/** Samples of 16 bits are big-endian, and those of fewer than 8 fill each byte from its top. */
export function unpack(row: Uint8Array, depth: number, samples: Uint8Array | Uint16Array): void {
  if (depth === 8) samples.set(row);
  else if (depth === 16) for (let i = 0; i < samples.length; i++) samples[i] = (row[2 * i] << 8) | row[2 * i + 1];
  else {
    for (let i = 0, bit = 0; i < samples.length; i++, bit += depth)
      samples[i] = (row[bit >> 3] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
  }
}
