// Binds shaders/landscape/atmosphere.glsl. Haze is scaled to the terrain, so it looks alike at any size.

import { vec3 } from "gl-matrix";
import { paletteOf } from "../../terrain/palettes.ts";
import { decodeColor } from "../color.ts";
import type { Bindings, Frame } from "../frame.ts";
import { noiseTexture } from "./noise.ts";

export function atmosphereBindings({ device, lighting: { daylight }, sky, terrain, batches, routes }: Frame): Bindings {
  if (!daylight || !sky) return {};
  const { haze, exposure, clouds } = sky.values;
  const mist = Math.min(sky.values.mist, routes?.maxMist ?? Infinity);
  const sceneSize = terrain?.size ?? 8 * batches.reduce((most, { box }) => Math.max(most, box[3], box[5]), 1);
  let [floorHeight, scaleHeight] = [0, sceneSize];
  if (terrain) {
    const [east, top, south] = terrain.geometry.max;
    const worldY = (height: number) => vec3.transformMat4([], [east / 2, height, south / 2], terrain.toWorld)[1];
    floorHeight = worldY(terrain.base);
    scaleHeight = 0.018 * sceneSize + 0.25 * (worldY(top) - floorHeight);
  }
  // prettier-ignore
  const uniforms = {
    floorHeight, scaleHeight, sceneSize, exposure, clouds, mist,
    zenithRadiance: daylight.zenith,
    horizonRadiance: daylight.horizon,
    sunwardRadiance: daylight.sunward,
    extinction: (0.95 * haze) / sceneSize,
    noiseMap: noiseTexture(device),
  };
  return { defines: ["ATMOSPHERE"], uniforms };
}

/** The plane that surrounds the terrain: open sea beyond a coast, or else cloud. With no mist there is none. */
export function floorOf({ lighting, sky, terrain }: Frame): "FLOOR_SEA" | "FLOOR_CLOUD" | undefined {
  if (!lighting.daylight || !sky || !terrain) return undefined;
  if (terrain.coastal) return "FLOOR_SEA";
  return sky.values.mist > 0 ? "FLOOR_CLOUD" : undefined;
}

/** For shaders/landscape/atmosphere.frag. Undefined without an atmosphere. */
export function backdropBindings(frame: Frame): Bindings | undefined {
  const { defines, uniforms } = atmosphereBindings(frame);
  const [floor, terrain] = [floorOf(frame), frame.terrain];
  if (!defines || !floor || !terrain) return defines && { defines, uniforms };
  const palette = decodeColor(frame, paletteOf(terrain.geometry, terrain.material).colors);
  return { defines: [...defines, floor], uniforms: { ...uniforms, palette } };
}
