// Light from a panorama, a cube or a gradient: a cube map whose mip levels hold the sky as ever rougher surfaces
// reflect it. The last level is the diffuse light. An atmosphere moves with the sun, so pbr.glsl computes its light.

import { shadingOf } from "../../components/material.ts";
import { cubeFaceTarget } from "../../gl/cube-target.ts";
import { draw } from "../../gl/draw.ts";
import { beginRenderPass } from "../../gl/render-target.ts";
import { Texture } from "../../gl/texture.ts";
import type { Frame } from "../frame.ts";
import { skyBindings } from "../passes/sky.ts";
import { writeViewBlock } from "../view-block.ts";

/** For each mip level of a cube whose last is 8 texels wide, how many directions a texel averages. */
const [PICTURE_SAMPLES, GRADIENT_SAMPLES] = [
  [1, 8, 24, 48, 96, 192],
  [1, 16, 32, 64],
];

function environmentOf(frame: Frame) {
  const { device, sky, lighting, assets } = frame;
  if (!sky || lighting.daylight) return undefined;
  const { pictures, upsideDown, zenith, horizon, nadir } = sky.values;
  const source = skyBindings(frame, false);
  const map = source.uniforms?.skyMap as { texture: Texture } | undefined;
  const key = `environment ${(map ? [pictures, upsideDown] : [zenith, horizon, nadir]).join()}`;
  return device.cached(map?.texture ?? assets, key, (scope) => {
    const samples = map ? PICTURE_SAMPLES : GRADIENT_SAMPLES;
    const [levels, side] = [samples.length, 4 << samples.length];
    const texture = new Texture(scope, { format: "RGBA8", width: side, height: side, levels, cube: true });
    return { scope, source, samples, texture, filtered: false };
  });
}

/** Sets `frame.environment`. It filters the sky the first time that a physically based surface is under it. */
export function environmentPass(frame: Frame): void {
  const { device, batches } = frame;
  const isUsed = batches.some(({ material, geometry }) => shadingOf(material, geometry) === "pbr");
  const environment = isUsed && environmentOf(frame);
  if (!environment) return;
  const { scope, source, samples, texture } = environment;
  const uniforms = { environmentMap: { texture, filter: "mipmap" } as const, environmentLastLevel: samples.length - 1 };
  frame.environment = { defines: ["ENVIRONMENT_MAP"], uniforms };
  if (environment.filtered) return;
  const program = { vertex: "environment.vert", fragment: "environment.frag", defines: ["LINEAR", ...source.defines!] };
  if (device.dryRun) return draw(device, { program, uniforms: [], vertices: 3 });

  const { drawCalls } = device;
  writeViewBlock(frame);
  samples.forEach((sampleCount, level) => {
    // The inverse of the level in environment.glsl.
    const roughness = 1 - Math.sqrt(1 - level / (samples.length - 1));
    for (let face = 0; face < 6; face++) {
      beginRenderPass(device, cubeFaceTarget(scope, texture, face, level), {});
      draw(device, { program, uniforms: [source.uniforms, { face, roughness, sampleCount }], vertices: 3 });
    }
  });
  device.drawCalls = drawCalls;
  environment.filtered = true;
}
