// Which of an emitter's particles are alive at a given time. Nothing is stored between frames.

import type { EmitterValues } from "../../components/emitter.ts";
import type { ParticleKind } from "./kinds.ts";

/** The living particles are numbered from `first`, oldest first. */
export interface Emission {
  first: number;
  count: number;
  /** Seconds: the first one's age, and how much younger each next one is. */
  age: number;
  interval: number;
}

export function emissionAt({ amount, burst, start, stop }: EmitterValues, kind: ParticleKind, time: number): Emission {
  const { lifetime } = kind;
  const total = Math.ceil(kind.count * amount);
  const elapsed = time - start;
  if (burst || total === 0)
    return { first: 0, count: elapsed >= 0 && elapsed < lifetime ? total : 0, age: elapsed, interval: 0 };
  const interval = lifetime / total;
  const first = Math.max(start > 0 ? 0 : -Infinity, Math.floor((elapsed - lifetime) / interval) + 1);
  const last = Math.floor(Math.min(elapsed, stop > 0 ? stop - start : Infinity) / interval);
  const count = stop > 0 && stop <= start ? 0 : Math.max(0, Math.min(total, last - first + 1));
  return { first, count, age: elapsed - first * interval, interval };
}
