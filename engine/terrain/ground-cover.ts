// Chooses a terrain's palettes: the one that its material names, those of its place, or one that suits its relief.

import type { MaterialValues } from "../components/material.ts";
import type { TerrainGeometry } from "../geometry/geometry.ts";
import { placeOnSite } from "../geometry/terrain/site.ts";
import { waterLevelOf } from "../scene/water-level.ts";
import { paletteAt } from "./biome-palettes.ts";
import { blendPalettes, NEVER, palette, type Palette } from "./palette.ts";

export interface GroundCover {
  /** A square grid that spans the terrain, row by row. */
  palettes: Palette[];
  side: number;
  /** Their mean over the land, for the colours that do not vary across it. */
  mean: Palette;
  /** Below 1 where the steepest slopes are in truth too gentle to be cliffs. */
  ruggedness: number;
}

function uniformCover(colors: string, traits: Partial<Palette>): GroundCover {
  const mean = palette(colors, traits);
  return { palettes: [mean, mean, mean, mean], side: 2, mean, ruggedness: 1 };
}

// prettier-ignore
const COVERS = {
  alpine: uniformCover("#85845a #66773f #324630 #6b6a4c #58585b #dde2ea #3a8a94 #12395c", { forestLine: 0.2, treeLine: 0.56, snowLine: 0.7 }),
  hills: uniformCover("#87904f #6c8444 #344c2f #7c8450 #7d7466 #e9edf4 #3a8a94 #12395c", { forestLine: 0.15, treeLine: 0.95 }),
  desert: uniformCover("#bf9f72 #b58b5e #7a7050 #a67752 #875b45 #e8d2ac #3fa39c #16506a", { forestLine: 0.5, treeLine: 0.56, copses: 0 }),
  island: uniformCover("#8b9455 #5c7d3c #2d5232 #4c6a3e #544c42 #e9edf4 #2aa5a8 #0e3a62", { forestLine: 0.05, treeLine: 0.9 }),
  mars: uniformCover("#b5865f #a27352 #6b5040 #96694c #70503f #eadfd6 #3a8a94 #12395c", { woods: -2, copses: 0, bare: 0.4, strata: 0.6 }),
  regolith: uniformCover("#74757a #86878c #55565a #909196 #67686e #e9edf4 #3a8a94 #12395c", { woods: -2, copses: 0, bare: 0.3 }),
};

/** Metres of relief below which no peak would hold snow, and below which an island stays green to its top. */
const [MIN_ALPINE_RELIEF, MAX_ISLAND_RELIEF] = [1200, 2200];
const MARS_RADIUS = 3_390_000;
/** The rise over run, between samples 100 m apart, of ground that is rugged enough to show cliffs. */
const RUGGED_SLOPE = 0.35;
/** Metres between palettes: about half a cell of the climate map. */
const PALETTE_SPACING = 25_000;
const MAX_PALETTES = 129;

function coverByRelief(geometry: TerrainGeometry, wet: boolean): GroundCover {
  const { min, max, metresPerUnit, seaLevel, seaShare } = geometry;
  const relief = metresPerUnit && (max[1] - (seaLevel ?? min[1])) * metresPerUnit;
  if (seaShare > 0.4 && wet && (relief ?? 0) < MAX_ISLAND_RELIEF) return COVERS.island;
  return relief !== null && relief < MIN_ALPINE_RELIEF ? COVERS.hills : COVERS.alpine;
}

/** `floor` is the height from which altitudes are fractions. Undefined without a place on Earth and true altitudes. */
function coverByClimate(geometry: TerrainGeometry, floor: number): GroundCover | undefined {
  const { site, metresPerUnit, metresPerCell, lattice, max, steepSlope } = geometry;
  const climate = site?.climate;
  if (!climate || !metresPerUnit || !metresPerCell) return undefined;
  const side = Math.min(MAX_PALETTES, 2 + Math.ceil((metresPerCell * Math.max(max[0], max[2])) / PALETTE_SPACING));
  const fraction = (metres: number) =>
    Math.max(-NEVER, Math.min(NEVER, (metres / metresPerUnit - floor) / Math.max(max[1] - floor, 1e-6)));
  const weighted = Array.from({ length: side * side }, (_, at) => {
    const [across, down] = [(at % side) / (side - 1), Math.floor(at / side) / (side - 1)];
    // A corner of a world map may lie outside its projection.
    const place = placeOnSite(site, across, down);
    const local = paletteAt(climate, Number.isFinite(place.lat + place.lon) ? place : { lat: 0, lon: 0 });
    for (const line of ["forestLine", "treeLine", "snowLine"] as const) local[line] = fraction(local[line]);
    const height = lattice.heights[Math.round(down * max[2]) * lattice.columns + Math.round(across * max[0])];
    return [local, height > floor ? 1 : 0.01] as const;
  });
  // Coarse samples average slopes away.
  const trueSlope = ((steepSlope * metresPerUnit) / metresPerCell) * Math.sqrt(Math.max(1, metresPerCell / 100));
  const ruggedness = Math.min(1, trueSlope / RUGGED_SLOPE);
  return { palettes: weighted.map(([local]) => local), side, mean: blendPalettes(weighted), ruggedness };
}

const latest = new WeakMap<TerrainGeometry, { water?: number; cover: GroundCover }>();

export function groundCoverOf(geometry: TerrainGeometry, material: MaterialValues): GroundCover {
  if (material.palette !== "auto") return COVERS[material.palette];
  const planet = geometry.site?.raster.georeference.crs.planet;
  if (planet) return Math.abs(planet[0] / MARS_RADIUS - 1) < 0.02 ? COVERS.mars : COVERS.regolith;
  const water = waterLevelOf(geometry, material);
  const known = latest.get(geometry);
  if (known && known.water === water) return known.cover;
  const cover = coverByClimate(geometry, water ?? geometry.min[1]) ?? coverByRelief(geometry, water !== undefined);
  latest.set(geometry, { water, cover });
  return cover;
}
