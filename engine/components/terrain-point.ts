// How a field names a point of a terrain: as `{ lat, lon }`, or as shares of the way east and south.

import { field } from "../core/fields.ts";
import { shape } from "../core/validation.ts";

const degrees = (max: number) => field.number(0, "", { min: -max, max }).schema;

export const TERRAIN_POINT_SCHEMAS = [
  shape({ lat: degrees(90), lon: degrees(180) }),
  field.vec2([0, 0], "", { min: 0, max: 1 }).schema,
] as const;
