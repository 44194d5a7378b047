// The shadows that meshes cast, from cascaded shadow maps. See render/shadows/cascades.ts.

uniform highp sampler2DShadow shadowAtlas;
uniform vec3 shadowAtlasSize;  // a texel in uv, then the texels from a tile's centre that can be filtered
uniform vec4 shadowCascades[6];  // shadowOrigin in texels from the tile's centre, texels per unit, units per texel
uniform vec2 shadowTiles[6];  // each tile's centre, in texels
uniform mat3 shadowBasis;  // right, up, and toward the sun
uniform vec3 shadowOrigin;
uniform vec2 shadowDepth;  // at shadowOrigin, and its change toward the sun
uniform vec4 shadowLevels;  // the level at a distance of 1, the least, the last, and the width of a blend
uniform float shadowFade;  // 1 over the distance at which shadows end

// `position` and `bias` are in light space; `bias` is in texels.
float sampleCascade(int index, vec3 position, vec3 bias) {
  vec4 cascade = shadowCascades[index];
  position += bias * cascade.w;
  vec2 texel = position.xy * cascade.z + cascade.xy;
  if (max(abs(texel.x), abs(texel.y)) > shadowAtlasSize.z) return 1.0;
  float depth = min(shadowDepth.x + shadowDepth.y * position.z - 3e-7, 1.0);

  // Four bilinear comparisons, placed and weighted to make a tent filter over 4 x 4 texels.
  vec2 corner = floor(texel + 0.5);
  vec2 f = texel + 0.5 - corner;
  vec2 lowWeight = 3.0 - 2.0 * f;
  vec2 highWeight = 1.0 + 2.0 * f;
  corner += shadowTiles[index] - 0.5;
  vec2 low = (corner + (2.0 - f) / lowWeight - 1.0) * shadowAtlasSize.xy;
  vec2 high = (corner + f / highWeight + 1.0) * shadowAtlasSize.xy;
  vec2 below = vec2(textureLod(shadowAtlas, vec3(low, depth), 0.0), textureLod(shadowAtlas, vec3(high.x, low.y, depth), 0.0));
  vec2 above = vec2(textureLod(shadowAtlas, vec3(low.x, high.y, depth), 0.0), textureLod(shadowAtlas, vec3(high, depth), 0.0));
  return dot(below * lowWeight.y + above * highWeight.y, vec2(lowWeight.x, highWeight.x)) / 16.0;
}

// Picks a cascade by distance, blends it into the next, and fades out where shadows end.
float sampleCascades(vec3 position, vec3 bias) {
  float away = length(position);
  float fade = smoothstep(0.7, 1.0, away * shadowFade);
  if (fade == 1.0) return 1.0;
  const float LOG3_OF_2 = 0.63092975;
  float level = max(log2(away) * LOG3_OF_2 + shadowLevels.x, shadowLevels.y);
  float index = clamp(ceil(level), 0.0, shadowLevels.z);
  float blend = index < shadowLevels.z ? max(1.0 + (level - index) / shadowLevels.w, 0.0) : 0.0;
  // A loop, since a software renderer runs both sides of every `if`, and few points need the second cascade.
  vec2 weights = vec2(1.0 - blend, blend) * (1.0 - fade);
  float visibility = fade;
  do {
    visibility += weights.x * sampleCascade(int(index++), position, bias);
    weights = vec2(weights.y, 0.0);
  } while (weights.x > 0.0);
  return visibility;
}

// How much of the sun reaches a point, from 0 to 1. A zero normal suits a point that is on no caster.
float meshShadow(vec3 position, vec3 normal) {
  position = (position - shadowOrigin) * shadowBasis;
#ifdef TERRAIN
  vec3 bias = vec3(0.0);
#else
  // Lifted along the normal by just what keeps the filter's footprint above a plane. A bias in depth would detach
  // shadows from their casters.
  normal *= shadowBasis;
  vec3 bias = normal * (0.3 + 1.5 * (abs(normal.x) + abs(normal.y)));
#endif
#ifdef ONE_CASCADE
  return sampleCascade(0, position, bias);
#else
  return sampleCascades(position, bias);
#endif
}
