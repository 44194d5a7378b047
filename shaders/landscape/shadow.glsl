// Terrain shadows, from the horizons in its light map. See terrain/horizons.ts.

uniform sampler2D lightMap;  // the horizon toward the sun, and the share of the sky that is hidden
uniform vec2 penumbra;

float sunAbove(float horizon) {
  return 1.0 - ease(penumbra.x, penumbra.y, horizon);
}

#ifdef IN_TERRAIN_SHADOW
uniform sampler2D heights;
uniform mat4 worldToLattice;
uniform float shadowDepth;

// A mesh takes the shadow of the ground beneath it, and rises out of it with height.
float sunPastTerrain(vec3 position) {
  vec3 at = (worldToLattice * vec4(position, 1.0)).xyz;
  vec2 size = vec2(textureSize(heights, 0));
  vec2 uv = (at.xz + 0.5) / size;
  if (uv != clamp(uv, 0.0, 1.0)) return 1.0;
  float clear = ease(0.0, shadowDepth, at.y - textureLod(heights, uv, 0.0).r);
  return mix(sunAbove(textureLod(lightMap, uv, 0.0).r), 1.0, clear);
}
#endif
