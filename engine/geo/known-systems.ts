// The coordinate systems that need no lookup.

import type { Crs } from "./crs.ts";

export const WGS84: Crs = { name: "EPSG:4326", geographic: true };

export const WEB_MERCATOR: Crs = {
  name: "EPSG:3857",
  definition: "+proj=merc +a=6378137 +b=6378137 +nadgrids=@null",
  geographic: false,
};
