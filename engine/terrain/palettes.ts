// A landscape's colours, and the heights at which they change.

import type { MaterialValues } from "../components/material.ts";
import { colorSchema } from "../core/fields.ts";
import { checked } from "../core/validation.ts";
import type { TerrainGeometry } from "../geometry/geometry.ts";
import { waterLevelOf } from "../scene/water-level.ts";

export interface Palette {
  /** Lowland, grass, forest, upland, rock and snow, then shallow and deep water, as shaders/landscape/palette.glsl reads them. */
  colors: number[];
  /** Fractions of the land's range of heights: where forest starts and ends, and where snow starts. */
  forestLine: number;
  treeLine: number;
  snowLine: number;
}

const NEVER = 3;
const palette = (colors: string, forestLine: number, treeLine: number, snowLine: number): Palette => {
  return { colors: colors.split(" ").flatMap((hex) => checked(colorSchema, hex)), forestLine, treeLine, snowLine };
};

const PALETTES = {
  alpine: palette("#85845a #66773f #324630 #6b6a4c #58585b #dde2ea #3a8a94 #12395c", 0.2, 0.56, 0.7),
  hills: palette("#87904f #6c8444 #344c2f #7c8450 #7d7466 #e9edf4 #3a8a94 #12395c", 0.15, 0.95, NEVER),
  desert: palette("#bf9f72 #b58b5e #7a7050 #a67752 #875b45 #e8d2ac #3fa39c #16506a", 0.5, 0.56, NEVER),
  island: palette("#8b9455 #5c7d3c #2d5232 #4c6a3e #544c42 #e9edf4 #2aa5a8 #0e3a62", 0.05, 0.9, NEVER),
};

/** Metres of relief below which no peak would hold snow, and below which an island stays green to its top. */
const [MIN_ALPINE_RELIEF, MAX_ISLAND_RELIEF] = [1200, 2200];

export function paletteOf(geometry: TerrainGeometry, material: MaterialValues): Palette {
  if (material.palette !== "auto") return PALETTES[material.palette];
  const { min, max, metresPerUnit, seaLevel, seaShare } = geometry;
  const relief = metresPerUnit && (max[1] - (seaLevel ?? min[1])) * metresPerUnit;
  if (seaShare > 0.4 && waterLevelOf(geometry, material) !== undefined && (relief ?? 0) < MAX_ISLAND_RELIEF)
    return PALETTES.island;
  return relief !== null && relief < MIN_ALPINE_RELIEF ? PALETTES.hills : PALETTES.alpine;
}
