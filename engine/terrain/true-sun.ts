// The direction of the real sun over a terrain at a date and time. It is downloaded when a Light first has a date.

import { mat3, vec3 } from "gl-matrix";
import { getPosition } from "suncalc";
import { RADIANS } from "../core/angles.ts";
import { toVec3, type Vec3 } from "../core/fields.ts";
import type { World } from "../core/world.ts";
import { centreOf, northAngle } from "../geo/footprint.ts";
import { batchesOf } from "../scene/batching.ts";
import { largestTerrain } from "./placed-terrain.ts";

const MS_PER_DEGREE = 86_400_000 / 360;

/** In the world. With no offset, `date` is local mean solar time. Undefined unless the largest terrain is placed on Earth. */
export function trueSun(world: World, date: string): Vec3 | undefined {
  const terrain = largestTerrain(batchesOf(world));
  const site = terrain?.geometry.site;
  if (!terrain || !site?.climate) return undefined;
  const { lat, lon } = centreOf(site.raster);
  const instant = /(Z|[+-]\d\d:\d\d)$/.test(date) ? Date.parse(date) : Date.parse(`${date}Z`) - lon * MS_PER_DEGREE;
  const { azimuth, altitude } = getPosition(new Date(instant), lat, lon);
  const [bearing, elevation] = [(azimuth + northAngle(site.raster)) * RADIANS, altitude * RADIANS];
  const { scale, toWorld } = terrain;
  // Dividing by the scale leaves only the terrain's rotation, so exaggeration does not raise the sun.
  const toward = vec3.divide([], [Math.sin(bearing), Math.tan(elevation), -Math.cos(bearing)], scale);
  return toVec3(vec3.normalize([], vec3.transformMat3([], toward, mat3.fromMat4([], toWorld))));
}
