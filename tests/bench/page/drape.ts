// A stand-in for satellite imagery: colours by height, with a grain in every texel.

export const DRAPE_SIDE = 4096;

/** RGBA, spanning `side` x `side` heights in metres. */
export function drapeOf(heights, side) {
  const data = new Uint8ClampedArray(4 * DRAPE_SIDE ** 2);
  for (let at = 0; at < DRAPE_SIDE ** 2; at++) {
    const column = Math.round(((at % DRAPE_SIDE) * (side - 1)) / DRAPE_SIDE);
    const row = Math.round((Math.floor(at / DRAPE_SIDE) * (side - 1)) / DRAPE_SIDE);
    const high = Math.abs(heights[row * side + column] - 3000) / 1300;
    const grain = Math.imul(at ^ (at >> 7), Math.imul(at, 0x9e3779b1)) >>> 27;
    data[4 * at] = 40 + 150 * high + grain;
    data[4 * at + 1] = 70 + 110 * high + grain;
    data[4 * at + 2] = 35 + 120 * high + grain;
    data[4 * at + 3] = 255;
  }
  return data;
}
