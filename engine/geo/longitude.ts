// Apart from place.ts, which a level with no map never loads.

/** The same longitude, within 180 degrees of `around`. */
export const wrapLongitude = (lon: number, around = 0): number =>
  Math.abs(lon - around) <= 180 ? lon : lon - 360 * Math.round((lon - around) / 360);
