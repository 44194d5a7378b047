// Where a terrain lies, and what is known of that place.

import type { Heightfield } from "../../formats/types.ts";
import type * as ClimateMap from "../../geo/climate.ts";
import { gridToPlace, isPlaced, type PlacedRaster } from "../../geo/georeference.ts";
import type { Place } from "../../geo/place.ts";

export type Climate = typeof ClimateMap;

export interface Site {
  raster: PlacedRaster;
  /** Absent on another planet. */
  climate?: Climate;
}

export const siteOf = (field: Heightfield, climate?: Climate): Site | undefined =>
  isPlaced(field) ? { raster: field, climate } : undefined;

/** `across` and `down` are fractions of the terrain, from its north-west corner. */
export const placeOnSite = ({ raster }: Site, across: number, down: number): Place =>
  gridToPlace(raster, across * (raster.width - 1), down * (raster.height - 1));
