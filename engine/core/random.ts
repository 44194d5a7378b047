// Seeded randomness: the same seed gives the same numbers everywhere.

/** One of a seed's numbers, from 0 up to 1, by hashing a counter (the finaliser is MurmurHash3's). */
export function nthRandom(seed: number, index: number): number {
  let bits = (Math.imul(seed, 0x2c1b3c6d) + Math.imul(index + 1, 0x9e3779b9)) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** A seed's numbers in turn. */
export function seededRandom(seed: number): () => number {
  let index = 0;
  return () => nthRandom(seed, index++);
}
