// The part of the renderer that only terrain and the atmosphere need. It is downloaded on first use.

import "./shaders.ts";

export { largestTerrain } from "../../terrain/placed-terrain.ts";
export { atmosphereBindings, backdropBindings } from "./atmosphere.ts";
export { daylightAt } from "./daylight.ts";
export { deferredTerrainPass } from "./deferred.ts";
export { terrainDraws, terrainShadowBindings } from "./terrain-draws.ts";
