// Binds shaders/models/pbr.glsl. A model's own materials override the factors in their draws.

import type { MaterialDefinition, MaterialShader } from "../material.ts";

export function pbrShader({ frame, material }: Parameters<MaterialDefinition>[0]): MaterialShader {
  const { ambient, directional, point } = frame.linearLighting ?? frame.lighting;
  const { defines, uniforms } = frame.environment ?? {};
  return {
    fragment: '#include "pbr.glsl"',
    vertex: defines && '#include "pbr-vertex.glsl"',
    inputs: ["lights", "normal", "position"],
    linear: true,
    defines,
    uniforms: {
      ...uniforms,
      metallicRoughness: [material.metallic, material.roughness],
      ambientRadiance: ambient,
      lightRadiance: [...[...directional, ...point].flatMap(({ color }) => color), 0, 0, 0],
    },
  };
}
