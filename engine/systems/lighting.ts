// Gathers the lights that shine, in world space.

import { vec3 } from "gl-matrix";
import { Light } from "../components/light.ts";
import type { Vec3 } from "../core/fields.ts";
import type { World } from "../core/world.ts";
import { worldPosition } from "./transform.ts";

export const MAX_LIGHTS = 8;

export interface Lamp {
  /** A point light's position, or the unit direction toward a directional one. */
  place: ArrayLike<number>;
  color: ArrayLike<number>;
  range: number;
}

export interface Lighting {
  ambient: Vec3;
  directional: Lamp[];
  point: Lamp[];
}

/** A level with no Light at all gets this, so that a first scene is not black. */
const DAYLIGHT: Lighting = {
  ambient: [0.3, 0.32, 0.36],
  directional: [{ place: vec3.normalize([], [-2, 3, 2]), color: [0.8, 0.77, 0.7], range: 0 }],
  point: [],
};

export function lightingSystem(world: World): Lighting {
  const lights = world.query(Light);
  if (lights.length === 0) return DAYLIGHT;
  const ambient: [number, number, number] = [0, 0, 0];
  const lighting: Lighting = { ambient, directional: [], point: [] };
  for (const entity of lights) {
    const { kind, enabled, color, intensity, range } = world.get(entity, Light);
    if (!enabled) continue;
    if (kind === "ambient") vec3.scaleAndAdd(ambient, ambient, color, intensity);
    else if (lighting.directional.length + lighting.point.length < MAX_LIGHTS) {
      const position = worldPosition(world, entity);
      const away = vec3.subtract([], position, worldPosition(world, world.parents[entity]));
      const direction = vec3.length(away) > 0 ? vec3.normalize(away, away) : [0, 1, 0];
      lighting[kind].push({
        place: kind === "point" ? position : direction,
        color: vec3.scale([], color, intensity),
        range,
      });
    }
  }
  return lighting;
}
