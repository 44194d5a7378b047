// The terrain renderer, the atmosphere and planned flights. `parts.ts` fetches them together.

import "./gl/landscape-shaders.ts";

export { airBindings, backdropBindings } from "./render/landscape/atmosphere.ts";
export { shadowBindings, terrainParts } from "./render/landscape/terrain-draws.ts";
export { largestTerrain } from "./terrain/placed-terrain.ts";
export { terrainGeometry } from "./geometry/terrain/terrain-geometry.ts";
