// What each kind of particle looks like and how it moves, at a scale of 1: a camp fire, in metres and seconds.

import type { EmitterValues } from "../../components/emitter.ts";
import type { Vec2, Vec3 } from "../../core/fields.ts";

export interface ParticleKind {
  /** The defines of shaders/particles/. */
  look: readonly ("PUFF" | "FLAME" | "STREAK" | "EMISSIVE" | "GROUNDED" | "AROUND_EYE")[];
  /** How many are alive at once. */
  count: number;
  lifetime: number;
  /** The radius in which they start. */
  birthRadius: number;
  /** The greatest starting speed, across the emitter and along its Y. Without an upward one, they go every way. */
  speed: Vec2;
  /** Upward acceleration, and the rate at which velocity decays toward the wind's. */
  lift: number;
  drag: number;
  /** How far they wander. */
  turbulence: number;
  /** At birth and at death. */
  radius: Vec2;
  color: Vec3;
  opacity: number;
  /** The part of its life over which a particle fades in, and where it starts to fade out. */
  fade: Vec2;
}

type Variants = { stream: ParticleKind; burst: Partial<ParticleKind> };

// prettier-ignore
const KINDS: Record<EmitterValues["kind"], Variants> = {
  smoke: {
    stream: {
      look: ["PUFF", "GROUNDED"], count: 44, lifetime: 6, birthRadius: 0.12, speed: [0.22, 1.1], lift: 0.7, drag: 0.9,
      turbulence: 0.3, radius: [0.2, 1.3], color: [0.6, 0.6, 0.61], opacity: 0.5, fade: [0.08, 0.12],
    },
    burst: { look: ["PUFF"], count: 18, lifetime: 2.8, speed: [2.8, 0], drag: 2.6, radius: [0.45, 1.1], opacity: 0.75, fade: [0.02, 0.15] },
  },
  fire: {
    stream: {
      look: ["FLAME", "EMISSIVE", "GROUNDED"], count: 44, lifetime: 0.95, birthRadius: 0.26, speed: [0.1, 0.6], lift: 4.2, drag: 1.2,
      turbulence: 0.1, radius: [0.29, 0.12], color: [1, 0.42, 0.08], opacity: 0.85, fade: [0.08, 0.5],
    },
    burst: { look: ["FLAME", "EMISSIVE"], count: 26, speed: [4.6, 0], drag: 4.5, radius: [0.4, 0.7], fade: [0.02, 0.35] },
  },
  sparks: {
    stream: {
      look: ["STREAK", "EMISSIVE"], count: 36, lifetime: 2, birthRadius: 0.2, speed: [0.9, 2.8], lift: 0.7, drag: 1,
      turbulence: 0.3, radius: [0.016, 0.008], color: [1, 0.55, 0.14], opacity: 1, fade: [0.02, 0.5],
    },
    burst: { count: 90, lifetime: 1, birthRadius: 0.03, speed: [5, 6], lift: -9.8, drag: 1.4, turbulence: 0, fade: [0.001, 0.5] },
  },
  dust: {
    stream: {
      look: ["PUFF", "GROUNDED"], count: 20, lifetime: 2.2, birthRadius: 0.2, speed: [1.1, 0.6], lift: 0.15, drag: 1.3,
      turbulence: 0.08, radius: [0.2, 0.7], color: [0.76, 0.68, 0.56], opacity: 0.45, fade: [0.12, 0.15],
    },
    burst: { count: 16, lifetime: 1.2, birthRadius: 0.1, speed: [3, 0.9], drag: 3.6, radius: [0.14, 0.5], opacity: 0.6, fade: [0.03, 0.1] },
  },
  snow: {
    stream: {
      look: ["AROUND_EYE"], count: 8000, lifetime: 8, birthRadius: 7.5, speed: [0.3, 0], lift: -4.5, drag: 4,
      turbulence: 0.35, radius: [0.018, 0.018], color: [1, 1, 1], opacity: 0.95, fade: [0.08, 0.9],
    },
    burst: { look: [], count: 220, lifetime: 1.6, birthRadius: 0.2, speed: [3.5, 5], drag: 3, turbulence: 0.1, fade: [0.01, 0.5] },
  },
};

export function kindOf({ kind, burst, area }: EmitterValues): ParticleKind {
  const { stream } = KINDS[kind];
  if (burst) return { ...stream, ...KINDS[kind].burst };
  // Snow that is given an area falls from there alone.
  return kind === "snow" && area.some(Boolean) ? { ...stream, look: [], count: 1000, birthRadius: 0 } : stream;
}
