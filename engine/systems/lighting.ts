// Gathers the lights that shine, in world space.

import { vec3 } from "gl-matrix";
import { Light } from "../components/light.ts";
import { Sky } from "../components/sky.ts";
import { heading, RADIANS } from "../core/angles.ts";
import { toVec3, type Vec3 } from "../core/fields.ts";
import type { Entity } from "../core/store.ts";
import type { World } from "../core/world.ts";
import { daylightAt, type Daylight } from "../render/daylight.ts";
import { worldPosition } from "../scene/transform.ts";

export const MAX_LIGHTS = 8;

export interface PunctualLight {
  /** A point light's position, or the unit direction toward a directional one. */
  place: Vec3;
  color: Vec3;
  range: number;
  shadows: boolean;
}

export interface Lighting {
  ambient: Vec3;
  /** Suns first. */
  directional: PunctualLight[];
  point: PunctualLight[];
  /** Present under an atmosphere. */
  daylight?: Daylight;
}

/** A level with no Light at all gets these, so that a first scene is not black. An atmosphere always has a sun. */
const DEFAULT_SUN: PunctualLight = {
  place: heading(Light.defaults.elevation + 16, -Light.defaults.azimuth),
  color: [1, 1, 1],
  range: 0,
  shadows: false,
};
const DEFAULT_LIGHTING: Lighting = {
  ambient: [0.3, 0.32, 0.36],
  directional: [{ ...DEFAULT_SUN, color: [0.8, 0.77, 0.7] }],
  point: [],
};

function placeOf(world: World, entity: Entity): Vec3 {
  const { kind, azimuth, elevation } = world.get(entity, Light);
  if (kind === "sun") return heading(elevation, -azimuth);
  const position = worldPosition(world, entity);
  if (kind === "point") return position;
  const away = vec3.subtract([], position, worldPosition(world, world.parents[entity]));
  return vec3.length(away) > 0 ? toVec3(vec3.normalize(away, away)) : [0, 1, 0];
}

function underAtmosphere({ ambient, directional: [sun = DEFAULT_SUN, ...others], point }: Lighting): Lighting {
  const daylight = daylightAt(Math.asin(Math.max(-1, Math.min(1, sun.place[1]))) / RADIANS);
  const directional = [{ ...sun, color: toVec3(vec3.multiply([], sun.color, daylight.sun)) }, ...others];
  return {
    ambient: toVec3(vec3.add([], ambient, daylight.skylight)),
    directional,
    point: point.slice(0, MAX_LIGHTS - directional.length),
    daylight,
  };
}

export function lightingSystem(world: World): Lighting {
  const lights = world.query(Light);
  const ambient: [number, number, number] = [0, 0, 0];
  const lighting: Lighting = { ambient, directional: [], point: [] };
  for (const entity of lights) {
    const { kind, enabled, color, intensity, range, shadows } = world.get(entity, Light);
    if (!enabled) continue;
    if (kind === "ambient") vec3.scaleAndAdd(ambient, ambient, color, intensity);
    else if (lighting.directional.length + lighting.point.length < MAX_LIGHTS) {
      const lamp = { place: placeOf(world, entity), color: toVec3(vec3.scale([], color, intensity)), range, shadows };
      if (kind === "sun") lighting.directional.unshift(lamp);
      else lighting[kind].push(lamp);
    }
  }
  const [sky] = world.query(Sky);
  if (sky !== undefined && world.get(sky, Sky).atmosphere) return underAtmosphere(lighting);
  return lights.length > 0 ? lighting : DEFAULT_LIGHTING;
}
