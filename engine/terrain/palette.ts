// A landscape's colours, and the rules that spread them over the ground. shaders/landscape/cover-bake.frag applies them.

import { colorSchema } from "../core/fields.ts";
import { checked } from "../core/validation.ts";

/** A line that no ground reaches. */
export const NEVER = 3;

const DEFAULT_TRAITS = {
  /** Fractions of the land's range of heights: where forest starts and ends, and where snow starts. */
  forestLine: NEVER,
  treeLine: NEVER,
  snowLine: NEVER,
  /** Added to `Material.forest`. */
  woods: 0,
  /** How wooded level ground is. */
  copses: 0.42,
  /** Added to the slope, where that decides whether rock shows. */
  bare: 0,
  /** From 0 to 1: how much level ground is farmed, and how strongly rock is banded. */
  fields: 0,
  strata: 0,
};

export type Palette = typeof DEFAULT_TRAITS & {
  /** Lowland, grass, forest, upland, rock and snow, then shallow and deep water, in sRGB. */
  colors: number[];
};

export function palette(colors: string, traits: Partial<Palette>): Palette {
  return { ...DEFAULT_TRAITS, ...traits, colors: colors.split(" ").flatMap((hex) => checked(colorSchema, hex)) };
}

/** A weighted mean. */
export function blendPalettes(parts: readonly (readonly [Palette, number])[]): Palette {
  const total = parts.reduce((sum, [, weight]) => sum + weight, 0);
  const mean = (of: (part: Palette) => number) =>
    parts.reduce((sum, [part, weight]) => sum + of(part) * weight, 0) / total;
  const blend = { ...DEFAULT_TRAITS, colors: parts[0][0].colors.map((_, i) => mean(({ colors }) => colors[i])) };
  for (const trait of Object.keys(DEFAULT_TRAITS) as (keyof typeof DEFAULT_TRAITS)[])
    blend[trait] = mean((part) => part[trait]);
  return blend;
}
