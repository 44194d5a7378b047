// Text meshes write colours from 0 to 1 or from 0 to 255, and do not say which.

/** Turns RGBA numbers, with NaN where the file gave none, into bytes. Missing channels are full. */
export function colorBytes(values: Float32Array): Uint8Array {
  const largest = [0, 0];
  for (let i = 0; i < values.length; i++) {
    const group = (i & 3) === 3 ? 1 : 0;
    if (values[i] > largest[group]) largest[group] = values[i];
  }
  const [colorScale, alphaScale] = largest.map((value) => (value > 1.5 ? 1 : 255));
  const bytes = new Uint8ClampedArray(values.length);
  for (let i = 0; i < values.length; i++) {
    // Some programs write 0 for an alpha that they do not use.
    const value = (i & 3) < 3 ? values[i] * colorScale : largest[1] > 0 ? values[i] * alphaScale : 255;
    bytes[i] = Number.isNaN(value) ? 255 : value;
  }
  return new Uint8Array(bytes.buffer);
}

/** A distinct colour for an index into a colour map that the file does not include: channel 0, 1 or 2, from 0 to 1. */
export const indexedColor = (index: number, channel: number): number =>
  0.6 + 0.35 * Math.cos(index * 2.4 + (channel * 2 * Math.PI) / 3);
