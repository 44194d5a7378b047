// The ground cover of a place on Earth: colours from its biome, and the tree line and snow line from its latitude.

import { blendCurve } from "../core/track.ts";
import type { Biome } from "../geo/biomes.ts";
import type { Place } from "../geo/place.ts";
import type { Climate } from "../geometry/terrain/site.ts";
import { blendPalettes, palette, type Palette } from "./palette.ts";

interface BiomeCover {
  palette: Palette;
  /** From 0 to 1. Drought confines forest to a belt under the tree line, and raises the snow line. */
  drought: number;
  /** From 0 to 1. Cool summers lower both lines, the more so toward the poles. */
  coolSummers: number;
}

const cover = (colors: string, drought: number, coolSummers: number, traits: Partial<Palette>): BiomeCover => {
  return { palette: palette(colors, traits), drought, coolSummers };
};

// prettier-ignore
const COVERS: Record<Biome, BiomeCover> = {
  rainforest: cover("#66883f #4a7a38 #24502c #5f7443 #574b40 #e9edf4 #22b2b0 #0b3c6e", 0, 0, { woods: 0.45, copses: 0.55, bare: -0.45 }),
  savanna: cover("#9c9558 #748642 #34542e #7f7d4c #76543f #e9edf4 #22b2b0 #0b3c6e", 0.01, 0, { woods: 0.05, bare: -0.15, fields: 0.3 }),
  "hot desert": cover("#cdb088 #b99871 #6f6e50 #a38463 #85654f #e9edf4 #35aaa6 #12466c", 1, 0, { woods: -0.25, copses: 0, bare: 0.6, strata: 0.5 }),
  "cold desert": cover("#bfa181 #b08a68 #565e44 #9c8264 #96603f #e3e7ee #3fa39c #16506a", 1, 0, { woods: -0.12, copses: 0, bare: 0.55, strata: 1 }),
  steppe: cover("#ab9f73 #97915f #364a34 #78745a #665f5b #dde2ea #3a9094 #12395c", 0.9, 0, { copses: 0.1, bare: 0.15, fields: 0.25, strata: 0.4 }),
  mediterranean: cover("#a99f6c #8f8f58 #465636 #8a845e #8b7f6e #e3e7ee #2fa0ae #103e70", 0.015, 0, { woods: -0.1, copses: 0.3, bare: 0.1, fields: 0.6 }),
  temperate: cover("#838f50 #688244 #304a2e #6b6f4a #62605e #dde2ea #3a8a94 #12395c", 0, 0, { woods: 0.1, fields: 1 }),
  oceanic: cover("#748e4a #5e8242 #2d492e #6c7049 #5f5e5e #dde2ea #38838c #14374f", 0, 0.6, { woods: 0.05, fields: 1 }),
  "coastal conifers": cover("#6f8549 #587640 #27422f #656c48 #58585b #dde2ea #34808a #12364e", 0, 1, { woods: 0.35, copses: 0.5, fields: 0.3 }),
  boreal: cover("#77814f #627346 #2a4231 #6b6a4c #58585b #dde2ea #367884 #12324c", 0, 0, { woods: 0.3, copses: 0.55 }),
  tundra: cover("#7d7c58 #6c7450 #3c4c38 #74705a #56555a #dde2ea #367884 #122e46", 0, 1, { woods: -0.6, copses: 0, bare: 0.2 }),
  ice: cover("#77736c #6c6964 #55554f #66635f #504f54 #e2e8f2 #4a8c9c #122e46", 0, 1, { woods: -2, copses: 0 }),
};

// Latitude, then the tree line and the snow line of early summer, in metres.
const LINES = [
  [-66, -600, 0],
  [-55, 550, 1100],
  [-43, 1450, 2050],
  [-35, 2200, 3300],
  [-25, 3600, 5300],
  [-12, 3900, 5100],
  [0, 3800, 4750],
  [18, 3950, 5000],
  [28, 3950, 5050],
  [33, 3600, 4300],
  [38, 3350, 3500],
  [42, 2950, 3200],
  [46, 2250, 2700],
  [50, 1950, 2250],
  [60, 1050, 1500],
  [68, 550, 1100],
  [73, -100, 750],
  [82, -600, 250],
];
const linesAt = blendCurve(
  LINES.map(([lat]) => lat),
  LINES.map((row) => row.slice(1)),
  0,
  "linear",
);

/** Metres: the depth of the forest belt in the driest places. */
const DRY_BELT = 700;

/** Its lines are altitudes in metres. */
export function paletteAt({ biomesAt }: Climate, place: Place): Palette {
  const biomes = biomesAt(place);
  const mean = (of: (biome: Biome) => number) => biomes.reduce((sum, [biome, weight]) => sum + weight * of(biome), 0);
  const [drought, coolSummers] = [mean((biome) => COVERS[biome].drought), mean((biome) => COVERS[biome].coolSummers)];
  const lowering = 1 - coolSummers * Math.max(0, Math.min(0.4, (Math.abs(place.lat) - 35) / 58));
  const [trees, snow] = linesAt(place.lat).map((line) => line * lowering);
  const ice = mean((biome) => Number(biome === "ice"));
  return {
    ...blendPalettes(biomes.map(([biome, weight]) => [COVERS[biome].palette, weight])),
    forestLine: Math.max(-1000, trees - DRY_BELT / drought ** 0.4),
    treeLine: trees,
    snowLine: (snow + 300 * drought ** 2) * (1 - ice) - 1000 * ice,
  };
}
