// Longitude arithmetic. It is kept out of place.ts, so that a level with no map need not load that.

/** The same longitude, within 180 degrees of `around`. */
export const wrapLongitude = (lon: number, around = 0): number =>
  Math.abs(lon - around) <= 180 ? lon : lon - 360 * Math.round((lon - around) / 360);
