// A LERC block. The TIFF library drops its mask, which is how it stores NaN or a 1-bit alpha band.
// @ts-expect-error -- the package has no types
import Lerc from "lerc";

interface LercBlock {
  pixels: (Float32Array | Uint8Array)[];
  mask: Uint8Array | null;
  dimCount: number;
}

/** `stride` is the number of samples in a pixel. */
export function decodeLerc(block: ArrayBufferLike, stride: number): ArrayBufferLike {
  const {
    pixels: [values],
    mask,
    dimCount,
  }: LercBlock = Lerc.decode(block, { returnPixelInterleavedDims: true });
  if (dimCount < stride) {
    const withAlpha = new Uint8Array((values.length / dimCount) * stride);
    for (let i = 0; i * stride < withAlpha.length; i++) {
      for (let k = 0; k < dimCount; k++) withAlpha[i * stride + k] = values[i * dimCount + k];
      withAlpha[i * stride + dimCount] = mask?.[i] === 0 ? 0 : 255;
    }
    return withAlpha.buffer;
  }
  if (mask) for (let i = 0; i < mask.length; i++) if (!mask[i]) values.fill(NaN, i * stride, (i + 1) * stride);
  return values.buffer;
}
