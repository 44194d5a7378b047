// Binds one of a model's own materials: shaders/models/primitive.glsl and the maps of pbr.glsl.

import type { MapName, ModelPrimitive, TextureMap, Wrap } from "../../formats/model.ts";
import type { Uniforms } from "../../gl/program.ts";
import type { SampledTexture } from "../../gl/texture.ts";
import type { Batch } from "../../scene/batch.ts";
import { colorTexture, srgbToLinear } from "../color.ts";
import { definesFrom, type Bindings, type Frame } from "../frame.ts";
import type { ShaderVariant } from "../variant.ts";
import { isMatt } from "./pbr.ts";

const MAP_DEFINES: Record<Exclude<MapName, "color">, string> = {
  metallicRoughness: "METALLIC_ROUGHNESS_UV",
  normal: "NORMAL_UV",
  occlusion: "OCCLUSION_UV",
  emissive: "EMISSIVE_UV",
};

const UNTRANSFORMED: Pick<TextureMap, "set" | "transform"> = { set: 0, transform: [1, 0, 0, 0, 1, 0] };

function sampled(frame: Frame, { pixels, wrap, minify, magnify }: TextureMap): SampledTexture {
  const axes = (...modes: Wrap[]) => wrap.map((mode, axis) => (modes.includes(mode) ? "st"[axis] : "")).join("");
  const texture = colorTexture(frame, [pixels], { filter: minify });
  return { ...texture, magnify, repeat: axes("repeat", "mirror"), mirror: axes("mirror") };
}

/** Maps that are placed alike share their coordinates. The first pair, which is the base colour's, is `vUv`. */
function createUvSlots(first: Pick<TextureMap, "set" | "transform">) {
  const slots = [first];
  const isSame = (a: typeof first, b: typeof first) => a.set === b.set && a.transform.join() === b.transform.join();
  return {
    varyingOf(map: TextureMap): string {
      const known = slots.findIndex((slot) => isSame(slot, map));
      const slot = known >= 0 ? known : slots.push(map) - 1;
      return slot === 0 ? "vUv" : `vMapUv[${slot - 1}]`;
    },
    bindings: (): Bindings => ({
      defines: [`EXTRA_UVS ${slots.length - 1}`],
      uniforms: {
        uvRows: slots.flatMap(({ set, transform: [a, b, c, d, e, f] }) => [a, b, c, set, d, e, f, set]),
      },
    }),
  };
}

export function materialBindings(
  frame: Frame,
  { material: settings, mirrored }: Batch,
  { material, faceted, hasTangents }: ModelPrimitive,
  { shader, texture, primitive }: ShaderVariant,
  physical: boolean,
): Bindings {
  const { color, alphaMode, alphaCutoff, maps, emissive, metallic, roughness, normalScale } = material;
  const { textureMode, textureFilter, colorBy } = settings;
  const own = texture || textureMode === "none" ? undefined : maps.color;
  const linear = shader.linear || frame.lighting.daylight;
  const rgb =
    colorBy === "vertex" ? color.slice(0, 3).map((value) => (linear ? srgbToLinear(value) : value)) : [1, 1, 1];
  const filtered = textureFilter === "mipmap" ? own : own && { ...own, minify: textureFilter, magnify: textureFilter };
  const uniforms: Record<string, Uniforms[string]> = {
    baseColorFactor: [...rgb, color[3]],
    baseColorMap: filtered && sampled(frame, filtered),
    alphaCutoff,
  };
  const flags: Record<string, unknown> = {
    MODEL: true,
    HAS_COLOR: true,
    HAS_UV: own,
    MODEL_MASK: alphaMode === "mask",
    MODEL_BLEND: alphaMode === "blend",
  };
  if (own) flags[`TEXTURE_${textureMode.toUpperCase()}`] = true;
  const slots = createUvSlots(own ?? UNTRANSFORMED);
  if (shader.linear && physical) {
    const { occlusionStrength, unlit } = material;
    Object.assign(uniforms, { metallicRoughness: [metallic, roughness], emissiveFactor: emissive });
    Object.assign(uniforms, { normalScale, occlusionStrength });
    Object.assign(flags, {
      UNLIT: unlit,
      MATT: isMatt(material) && !maps.metallicRoughness,
      EMISSIVE: emissive.some(Boolean),
      TANGENTS: hasTangents,
      ONE_SIDED: !material.doubleSided && !mirrored,
    });
    flags.FACETED = faceted && primitive === "triangles";
    for (const [name, define] of Object.entries(MAP_DEFINES)) {
      const map = maps[name as MapName];
      if (!map || textureMode === "none") continue;
      flags.HAS_UV = flags[`${define} ${slots.varyingOf(map)}`] = true;
      uniforms[`${name}Map`] = sampled(frame, map);
    }
  }
  const uvs = slots.bindings();
  return { defines: [...definesFrom(flags), ...uvs.defines!], uniforms: { ...uniforms, ...uvs.uniforms } };
}
