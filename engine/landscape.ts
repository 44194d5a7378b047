// The terrain renderer, the atmosphere and planned flights. `parts.ts` fetches them together.

import "./gl/landscape-shaders.ts";

export { airBindings, backdropBindings } from "./gl/atmosphere.ts";
export { shadowBindings, terrainParts } from "./gl/terrain-parts.ts";
export { flightSystem } from "./systems/flight.ts";
export { stageOf } from "./terrain/placed-terrain.ts";
export { terrainGeometry } from "./terrain/terrain-geometry.ts";
