// Binds shaders/sky.glsl, for the backdrop and for mirrors.

import { pictureRequest } from "../../components/material.ts";
import { Sky } from "../../components/sky.ts";
import type { Vec3 } from "../../core/fields.ts";
import { parts } from "../../parts.ts";
import type { AirUniforms } from "../landscape/atmosphere.ts";
import type { Device } from "../../gl/device.ts";
import type { Bindings } from "../../gl/part.ts";
import { applyPipeline } from "../../gl/pipeline.ts";
import { programFor } from "../../gl/program.ts";
import type { Scene } from "../frame.ts";
import { cubeTexture, pictureTexture, type Sampled } from "../../gl/texture.ts";

export interface SkyUniforms {
  skyCentre: Vec3;
  skyHalfSize: number;
  zenith: Vec3;
  horizon: Vec3;
  nadir: Vec3;
  skyCube?: Sampled;
  skyPanorama?: Sampled;
}

/** With `finite` off, the sky is looked up by direction alone. A level with no Sky reflects the default gradient. */
export function skyBindings(device: Device, { sky, assets }: Scene, finite: boolean): Bindings<SkyUniforms> {
  const { pictures, upsideDown, halfSize, zenith, horizon, nadir } = sky?.values ?? Sky.defaults;
  const uniforms: SkyUniforms = { skyCentre: sky?.centre ?? [0, 0, 0], skyHalfSize: halfSize, zenith, horizon, nadir };
  const defines = finite && halfSize > 0 ? ["SKY_FINITE"] : [];
  const loaded = pictures.flatMap((source) => assets.find(pictureRequest(source)) ?? []);
  if (pictures.length === 1 && loaded.length === 1) {
    defines.push("SKY_PANORAMA");
    uniforms.skyPanorama = pictureTexture(device, loaded[0], { filter: "mipmap", repeat: "s", upsideDown });
  } else if (loaded.length === 6) {
    defines.push("SKY_CUBE");
    uniforms.skyCube = cubeTexture(device, pictures.join(), loaded, { filter: "mipmap", upsideDown });
  }
  return { defines, uniforms };
}

export function drawSky(device: Device, scene: Scene): void {
  const { gl } = device;
  const { eye } = scene.view;
  const { values, centre } = scene.sky!;
  // From outside the cube the backdrop is looked up by direction, so there is never a void.
  const inside = eye.every((along, axis) => Math.abs(along - centre[axis]) < values.halfSize);
  const air = scene.lighting.daylight && parts.landscape?.backdropBindings(device, scene);
  const { defines, uniforms } = air ?? skyBindings(device, scene, false);
  const walls = inside && !air;
  const fragment = air ? "atmosphere.frag" : "sky.frag";
  const program = programFor<SkyUniforms & AirUniforms>(device, {
    vertex: "sky.vert",
    fragment,
    defines: walls ? [...defines, "SKY_WALLS"] : defines,
  });
  applyPipeline(gl, { program, depth: "test" });
  program.set(uniforms);
  gl.bindVertexArray(null);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, walls ? 14 : 3);
  device.drawCalls++;
}
