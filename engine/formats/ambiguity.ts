// A file with two plausible readings is refused, unless it comes with a saved level. That level opened when it was
// saved, so it gets the reading that it had then.

import type { Corrections, Reading, ReadOptions } from "./types.ts";

/** Marks an error with the correction that gives the reading of version 0.1. */
export const ambiguous = (error: Error, fallback: Corrections): Error => Object.assign(error, { fallback });

export async function resolveAmbiguity(
  { saved, corrections = {} }: ReadOptions,
  read: (corrections: Corrections) => Promise<Reading>,
): Promise<Reading> {
  try {
    return await read(corrections);
  } catch (error) {
    const { fallback, message } = error as Error & { fallback?: Corrections };
    if (!saved || !fallback || Object.keys(fallback).some((key) => key in corrections)) throw error;
    const reading = await resolveAmbiguity({ saved, corrections: { ...corrections, ...fallback } }, read);
    reading.assumptions.unshift({ text: `Read as when it was saved, although ${message}`, used: fallback });
    return reading;
  }
}
