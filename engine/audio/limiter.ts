// A look-ahead peak limiter. Sound that stays under the ceiling passes unchanged.

/** Samples of each channel in a block: 5 ms. */
export const BLOCK = 240;
/** -2 dB, since lossy codecs overshoot. */
export const CEILING = 0.8;
/** The gain recovers by this factor in a block, which is 6 dB in a third of a second. */
const RELEASE = 1.01;

/** Gives a function that takes each block of interleaved stereo, and returns the one before, limited in place. */
export function createLimiter(): (block: Float32Array) => Float32Array | undefined {
  let held: Float32Array | undefined;
  let [gain, heldLimit] = [1, 1];
  return (block) => {
    let peak = CEILING;
    for (let i = 0; i < block.length; i++) peak = Math.max(peak, Math.abs(block[i]));
    // Both ends of the ramp are within the held block's limit, and it ends within the next one's.
    const [ready, from] = [held, gain];
    gain = Math.min(gain * RELEASE, heldLimit, CEILING / peak);
    [held, heldLimit] = [block, CEILING / peak];
    if (ready && Math.min(from, gain) < 1)
      for (let i = 0; i < ready.length; i++) ready[i] *= from + ((gain - from) * (i >> 1)) / BLOCK;
    return ready;
  };
}
