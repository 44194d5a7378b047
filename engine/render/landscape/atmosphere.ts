// Binds shaders/landscape/atmosphere.glsl. The air is sized to the stage, so any terrain at any scale gets the same depth of haze.

import { vec3 } from "gl-matrix";
import type { Vec3 } from "../../core/fields.ts";
import { noisePicture } from "./noise.ts";
import { paletteOf } from "../../terrain/palettes.ts";
import type { Device } from "../../gl/device.ts";
import type { Bindings } from "../../gl/part.ts";
import type { Scene } from "../frame.ts";
import { pictureTexture, type Sampled } from "../../gl/texture.ts";

export interface AirUniforms {
  airZenith: Vec3;
  airHorizon: Vec3;
  airSunward: Vec3;
  /** Extinction for each unit of distance at the floor, and the height over which it falls by e. */
  airDensity: number;
  airThickness: number;
  floorHeight: number;
  stageSize: number;
  exposure: number;
  clouds: number;
  mist: number;
  palette: number[];
  noise: Sampled;
}

export const noiseTexture = (device: Device): Sampled =>
  pictureTexture(device, noisePicture(), { filter: "mipmap", repeat: "st" });

export function airBindings(
  device: Device,
  { lighting: { daylight }, sky, stage, batches }: Scene,
): Bindings<AirUniforms> | undefined {
  if (!daylight || !sky) return undefined;
  const { haze, exposure, clouds, mist } = sky.values;
  const stageSize = stage?.size ?? 8 * batches.reduce((most, { box }) => Math.max(most, box[3], box[5]), 1);
  const heightOf = (value: number) =>
    stage ? vec3.transformMat4([], [stage.geometry.max[0] / 2, value, stage.geometry.max[2] / 2], stage.toWorld)[1] : 0;
  const floorHeight = stage ? heightOf(stage.base) : 0;
  const relief = stage ? heightOf(stage.geometry.max[1]) - floorHeight : stageSize;
  return {
    defines: ["ATMOSPHERE"],
    uniforms: {
      airZenith: daylight.zenith,
      airHorizon: daylight.horizon,
      airSunward: daylight.sunward,
      airDensity: (0.95 * haze) / stageSize,
      airThickness: stage ? 0.018 * stageSize + 0.25 * relief : relief,
      floorHeight,
      stageSize,
      exposure,
      clouds,
      mist,
      noise: noiseTexture(device),
    },
  };
}

/** What lies round the stage: its sea if that reaches far enough, or else cloud, or with no mist nothing. */
export function floorOf({ lighting, sky, stage }: Scene): "FLOOR_SEA" | "FLOOR_CLOUD" | undefined {
  if (!lighting.daylight || !sky || !stage) return undefined;
  if (stage.coastal) return "FLOOR_SEA";
  return sky.values.mist > 0 ? "FLOOR_CLOUD" : undefined;
}

export function backdropBindings(device: Device, scene: Scene): Bindings<AirUniforms> {
  const { defines, uniforms } = airBindings(device, scene)!;
  const floor = floorOf(scene);
  if (!floor) return { defines, uniforms };
  return {
    defines: [...defines, floor],
    uniforms: { ...uniforms, palette: paletteOf(scene.stage!.geometry, scene.stage!.material).colors },
  };
}
