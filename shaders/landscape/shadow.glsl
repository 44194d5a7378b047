// Terrain shadows, from the horizons in its light map. See terrain/horizons.ts.

uniform sampler2D lightMap;  // the horizon toward the sun, and the ambient occlusion
uniform vec2 penumbra;  // the horizons between which the sun goes from visible to hidden

float horizonShadow(float horizon) {
  return 1.0 - smoothRamp(penumbra.x, penumbra.y, horizon);
}

#ifdef RECEIVE_TERRAIN_SHADOW
uniform sampler2D heightMap;
uniform mat4 worldToLattice;
uniform float shadowFadeHeight;

// A mesh takes the shadow of the ground beneath it, and rises out of it with height.
float terrainShadow(vec3 position) {
  vec3 at = (worldToLattice * vec4(position, 1.0)).xyz;
  vec2 size = vec2(textureSize(heightMap, 0));
  vec2 uv = (at.xz + 0.5) / size;
  if (uv != clamp(uv, 0.0, 1.0)) return 1.0;
  float clear = smoothRamp(0.0, shadowFadeHeight, at.y - textureLod(heightMap, uv, 0.0).r);
  return mix(horizonShadow(textureLod(lightMap, uv, 0.0).r), 1.0, clear);
}
#endif
