// Seeded randomness, so that every script writes the same file each time.
import { createNoise2D } from "simplex-noise";

/** Numbers from 0 up to 1, from a linear congruential generator. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** Octaves of simplex noise, within about -1 to 1, with the largest features one unit across. */
export function fractalNoise(seed: number, octaves: number, gain = 0.5): (x: number, y: number) => number {
  const noise = createNoise2D(seededRandom(seed));
  return (x, y) => {
    let sum = 0;
    for (let i = 0; i < octaves; i++) sum += gain ** i * noise(x * 2 ** i + 17 * i, y * 2 ** i);
    return sum * (1 - gain / 2);
  };
}
