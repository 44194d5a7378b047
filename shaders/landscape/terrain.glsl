// A terrain's fragments. Normals, shadows, shores and contours all come from textures, so they stay at full resolution
// however coarse the mesh is.

uniform sampler2D heightMap;
uniform sampler2D normalMap;
uniform mat3 terrainNormalMatrix;
uniform vec3 boxMax;
uniform vec3 detailScale;  // from (column, height, row) to fractions of the longer side
uniform float waterLevel;
uniform float occlusion;
uniform float contourInterval;
uniform vec4 drapeBounds;  // the part of the terrain that the drape covers

#include "parallax.glsl"
#if defined(OCCLUSION) || defined(SUN_SHADOWS)
#define LIGHT_MAP
#include "shadow.glsl"
#endif
#ifdef COLOR_LANDSCAPE
#include "cover.glsl"
#endif

float bilinearHeight() {
  ivec2 cell = ivec2(clamp(vLocal.xz, vec2(0.0), boxMax.xz - 1.0));
  vec2 inCell = vLocal.xz - vec2(cell);
  float north = texelFetch(heightMap, cell, 0).r;
  float south = texelFetch(heightMap, cell + ivec2(0, 1), 0).r;
  // Written as differences, so that level ground gives exactly its height, and water level with it cannot flicker.
  north += (texelFetch(heightMap, cell + ivec2(1, 0), 0).r - north) * inCell.x;
  south += (texelFetch(heightMap, cell + ivec2(1, 1), 0).r - south) * inCell.x;
  return north + (south - north) * inCell.y;
}

// The pixel coverage of contour lines, which fade out where they would crowd together.
float isoline(float height, float interval, float width) {
  float lines = height / interval;
  float perPixel = max(length(vec2(dFdx(lines), dFdy(lines))), 1e-6);
  float pixels = abs(fract(lines + 0.5) - 0.5) / perPixel;
  return clamp(0.5 * width * pixelScale + 0.5 - pixels, 0.0, 1.0) * smoothRamp(0.45, 0.15, perPixel) * step(2e-6, perPixel);
}

struct TerrainSample {
  vec3 color;
  vec3 normal;
  float waterCoverage;
  vec3 waterColor;
};

// Also sets sunVisibility and skyVisibility.
TerrainSample sampleTerrain() {
  TerrainSample ground = TerrainSample(vec3(1.0), vec3(0.0), 0.0, vec3(0.0));
  vec2 uv = (parallaxCorrect(vLocal) + 0.5) / (boxMax.xz + 1.0);
  vec2 normalXz = texture(normalMap, uv, -0.75).rg * (255.0 / 127.0) - 128.0 / 127.0;
  vec2 slope = normalXz * inversesqrt(max(1.0 - dot(normalXz, normalXz), 0.002));
#if defined(WATER) || defined(CONTOURS)
  float height = bilinearHeight();
#else
  float height = vLocal.y;
#endif
  float altitude = (height - waterLevel) / max(boxMax.y - waterLevel, 1e-30);

  vec2 light = vec2(0.0);
#ifdef LIGHT_MAP
  light = texture(lightMap, uv).rg;
  skyVisibility = max(1.0 - 1.5 * occlusion * light.g, 0.1);
#endif
#ifdef SUN_SHADOWS
  sunVisibility = horizonShadow(light.r);
#endif
  vec2 dataSlope = slope;
#if defined(COLOR_LANDSCAPE)
  ground.color = groundCover(vLocal * detailScale, altitude, light.g, slope);
#elif defined(COLOR_RAMP)
  ground.color = sampleRampMap(vHeight);
#endif
#ifdef TEXTURE_DRAPE
  vec2 inDrape = (clamp(vUv, 0.0, 1.0) - drapeBounds.xy) / (drapeBounds.zw - drapeBounds.xy);
  vec4 drape = sampleBaseColor(inDrape);
  if (any(greaterThan(abs(inDrape - 0.5), vec2(0.50001)))) drape.a = 0.0;
  ground.color = mix(ground.color, drape.rgb, drape.a);
  slope = mix(slope, dataSlope, drape.a);
#endif
#ifdef CONTOURS
  float coverage = max(0.5 * isoline(height, contourInterval, 0.9), 0.8 * isoline(height, 5.0 * contourInterval, 1.5));
  ground.color *= mix(vec3(1.0), decodeColor(vec3(0.5, 0.33, 0.2)), coverage);
#endif

#ifdef WATER
  ground.waterCoverage = 1.0 - smoothRamp(0.0, max(fwidth(altitude), 1e-5), altitude - 1e-5);
  // Where the data has no sea bed, water is shallow where land hides some of its sky. The border matches the open sea.
  float toBorder = 0.5 - max(abs(uv.x - 0.5), abs(uv.y - 0.5));
  float shallow = exp(40.0 * min(altitude, 0.0)) * smoothRamp(0.012, 0.09, light.g + 0.5 * length(slope));
  ground.waterColor = mix(DEEP_WATER, SHALLOW_WATER, 0.9 * shallow * smoothRamp(0.0, 0.03, toBorder));
  float openSea = max(smoothRamp(0.0, -0.02, altitude), ground.waterCoverage * smoothRamp(0.03, 0.0, toBorder));
  sunVisibility = mix(sunVisibility, 1.0, openSea);
#endif
  ground.normal = normalizeOrZero(terrainNormalMatrix * vec3(slope.x, 1.0, slope.y));
  return ground;
}

// Fades the border into the cloud floor, which hides where the data ends.
#ifdef MIST
uniform float mist;

vec3 edgeMist(vec3 radiance) {
  vec3 onFloor = intersectFloor(normalizeOrZero(vPosition - eye));
  float lod = noiseLod(onFloor.xz / sceneSize);
  vec2 fromEdges = min(vLocal.xz, boxMax.xz - vLocal.xz) * detailScale.xz / mist;
  float inside = 3.0 - length(max(3.0 - fromEdges, 0.0));
  if (inside >= 3.0) return radiance;
  float altitude = clamp((vLocal.y - waterLevel) / max(boxMax.y - waterLevel, 1e-30), 0.0, 1.0);
  float ragged = smoothRamp(0.15, 0.9, textureLod(noiseMap, vLocal.xz * detailScale.xz * 1.1, 0.0).x);
  // High ground stands clear, and so does the top of the wall beneath it, as a cliff.
  float clear = smoothRamp(0.0, 1.1, max(inside, 0.0) + 5.0 * max(altitude - 0.3, 0.0) - 1.9 * ragged);
  return mix(cloudFloorRadiance(onFloor, lod), radiance, clear);
}
#endif

// A cross-section: a dark rim of soil over rock strata.
#ifdef WALL
vec3 wallColor() {
  vec3 at = vLocal * detailScale;
  float strata = sampleNoiseMap(vec2(0.25 * (at.x + at.z), 4.0 * at.y)).w;
  float cracks = sampleNoiseMap(vec2(5.0 * (at.x + at.z), at.y)).x;
  float soil = smoothRamp(0.005, 0.0, vBelowRim * detailScale.y + 0.003 * cracks);
  return decodeColor(vec3(0.43, 0.4, 0.37)) * (1.0 + 0.3 * strata + 0.25 * cracks) * (1.0 - 0.55 * soil);
}
#endif
