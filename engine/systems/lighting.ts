// Gathers the enabled lights in world space, and adds the atmosphere's daylight.

import { vec3 } from "gl-matrix";
import { Light } from "../components/light.ts";
import { Sky } from "../components/sky.ts";
import { heading, RADIANS } from "../core/angles.ts";
import { toVec3, type Vec3 } from "../core/fields.ts";
import type { Entity } from "../core/store.ts";
import { perWorld, type World } from "../core/world.ts";
import { srgbToLinear } from "../render/color.ts";
import type { Frame } from "../render/frame.ts";
import { MAX_LIGHTS, shadowCaster, type Lighting, type PunctualLight } from "../render/lights.ts";
import { loadSkyMap } from "../render/passes/sky.ts";
import { usesTerrain } from "../scene/geometry.ts";
import { worldPosition } from "../scene/transform.ts";

const loadLandscape = () => import("../render/landscape/index.ts");
const loadTrueSun = () => import("../terrain/true-sun.ts");
const loadShadows = () => import("../render/shadows/pass.ts");

/** An atmosphere always has a sun. */
const DEFAULT_SUN: PunctualLight = {
  vector: heading(Light.defaults.elevation + 16, -Light.defaults.azimuth),
  color: [1, 1, 1],
  range: 0,
  shadows: false,
};
/** For a level with no Light at all, so that a first scene is not black. */
const DEFAULT_LIGHTING: Lighting = {
  ambient: [0.3, 0.32, 0.36],
  directional: [{ ...DEFAULT_SUN, color: [0.8, 0.77, 0.7] }],
  point: [],
};

export const lightingOf = perWorld((): Pick<Frame, "lighting" | "landscape" | "shadowPass"> => ({
  lighting: DEFAULT_LIGHTING,
}));

function vectorOf(world: World, entity: Entity): Vec3 {
  const { kind, date, azimuth, elevation } = world.get(entity, Light);
  if (kind === "sun")
    return (date && world.assets.module(loadTrueSun)?.trueSun(world, date)) || heading(elevation, -azimuth);
  const position = worldPosition(world, entity);
  if (kind === "point") return position;
  const away = vec3.subtract([], position, worldPosition(world, world.parents[entity]));
  return vec3.length(away) > 0 ? toVec3(vec3.normalize(away, away)) : [0, 1, 0];
}

function gatherLights(world: World, linear: boolean): Lighting {
  const ambient: [number, number, number] = [0, 0, 0];
  const lighting: Lighting = { ambient, directional: [], point: [] };
  for (const entity of world.query(Light)) {
    const { kind, enabled, color: authored, intensity, range, shadows } = world.get(entity, Light);
    if (!enabled) continue;
    const color = toVec3(authored.map((channel) => intensity * (linear ? srgbToLinear(channel) : channel)));
    if (kind === "ambient") vec3.add(ambient, ambient, color);
    else if (lighting.directional.length + lighting.point.length < MAX_LIGHTS) {
      const light = { vector: vectorOf(world, entity), color, range, shadows };
      if (kind === "sun") lighting.directional.unshift(light);
      else lighting[kind].push(light);
    }
  }
  return lighting;
}

function withDaylight({ ambient, directional, point }: Lighting, landscape: NonNullable<Frame["landscape"]>): Lighting {
  const [sun = DEFAULT_SUN, ...others] = directional;
  const daylight = landscape.daylightAt(Math.asin(Math.max(-1, Math.min(1, sun.vector[1]))) / RADIANS);
  return {
    ambient: toVec3(vec3.add([], ambient, daylight.skylight)),
    directional: [{ ...sun, color: toVec3(vec3.multiply([], sun.color, daylight.sun)) }, ...others],
    point: point.slice(0, MAX_LIGHTS - 1 - others.length),
    daylight,
  };
}

/** The frame's lighting for materials that are always linear, where it differs. */
export const linearLighting = (world: World): Lighting | undefined =>
  lightingOf(world).lighting.daylight || world.query(Light).length === 0 ? undefined : gatherLights(world, true);

/** Also asks for the code that draws terrain, skies and shadows, so that loading a level waits for it. */
export function lightingSystem(world: World): void {
  const state = lightingOf(world);
  const [sky] = world.query(Sky);
  const atmosphere = sky !== undefined && world.get(sky, Sky).atmosphere;
  if (sky !== undefined && world.get(sky, Sky).pictures.length > 0) world.assets.module(loadSkyMap);
  if (atmosphere || usesTerrain(world)) state.landscape = world.assets.module(loadLandscape);
  if (atmosphere && state.landscape) state.lighting = withDaylight(gatherLights(world, true), state.landscape);
  else state.lighting = world.query(Light).length > 0 ? gatherLights(world, false) : DEFAULT_LIGHTING;
  // A game may turn shadows on in any step, and its film must not depend on how long they took to load.
  if (shadowCaster(state.lighting) || world.game.systems.length > 0)
    state.shadowPass = world.assets.module(loadShadows)?.shadowPass;
}
