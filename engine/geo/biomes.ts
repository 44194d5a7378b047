// The kinds of natural ground cover that the climate map tells apart.

/** assets/scripts/climate.ts stores each by its index. */
export const BIOMES = [
  "rainforest",
  "savanna",
  "hot desert",
  "cold desert",
  "steppe",
  "mediterranean",
  "temperate",
  "oceanic",
  "coastal conifers",
  "boreal",
  "tundra",
  "ice",
] as const;

export type Biome = (typeof BIOMES)[number];
