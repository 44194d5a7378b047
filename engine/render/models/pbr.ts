// Binds shaders/models/pbr.glsl. A model's own materials override the factors in their draws.

import { definesFrom } from "../frame.ts";
import type { MaterialDefinition, MaterialShader } from "../material.ts";

/** From this roughness, pbr.glsl gives a surface that is not metal no reflection of its own, so MATT leaves that code out. */
export const isMatt = ({ metallic, roughness }: { metallic: number; roughness: number }): boolean =>
  metallic === 0 && roughness >= 0.75;

export function pbrShader({ frame, material, geometry }: Parameters<MaterialDefinition>[0]): MaterialShader {
  const { ambient, directional, point } = frame.linearLighting ?? frame.lighting;
  const { defines, uniforms } = frame.environment ?? {};
  const ownFactors = geometry.kind === "mesh" && geometry.mesh.model?.physical;
  return {
    fragment: '#include "pbr.glsl"',
    vertex: defines && '#include "pbr-vertex.glsl"',
    inputs: ["lights", "normal", "position"],
    linear: true,
    defines: [...(defines ?? []), ...definesFrom({ MATT: !ownFactors && isMatt(material) })],
    uniforms: {
      ...uniforms,
      metallicRoughness: [material.metallic, material.roughness],
      ambientRadiance: ambient,
      lightRadiance: [...[...directional, ...point].flatMap(({ color }) => color), 0, 0, 0],
    },
  };
}
