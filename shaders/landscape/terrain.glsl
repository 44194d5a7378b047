// A terrain's fragments. Normals, shadows, shores and contours all come from textures, so they stay at full resolution
// however coarse the mesh is.

uniform vec4 latticeEye;  // w is 0 for an orthographic view, and xyz then points back along it
uniform mat3 terrainNormalMatrix;
uniform vec2 mapLods;  // the mip levels, for a pixel one column wide, of the light map and the drape
uniform float occlusion;
uniform float contourInterval;
uniform vec4 drapeBounds;  // the part of the terrain that the drape covers

#ifdef MIST
#include "floor.glsl"
#endif
#include "heights.glsl"
#include "water-level.glsl"
#include "parallax.glsl"
#if defined(OCCLUSION) || defined(SUN_SHADOWS)
#define LIGHT_MAP
#include "shadow.glsl"
#endif
#ifdef COLOR_LANDSCAPE
#include "cover.glsl"
#endif

#if defined(DEFERRED)
const float NORMAL_LOD_BIAS = -1.1;  // resolve.frag filters the result
#else
const float NORMAL_LOD_BIAS = -0.25;
#endif

float maxTerrainLod = 99.0;

// The base-2 logarithm of a pixel's width in columns. It leans to the narrow side, or oblique ground would be blurred.
float terrainLod() {
  vec2 dx = dFdx(vLocal.xz), dy = dFdy(vLocal.xz);
  vec2 squares = vec2(dot(dx, dx), dot(dy, dy));
  return min(0.5 * log2(max(0.25 * max(squares.x, squares.y), max(min(squares.x, squares.y), 1e-30))), maxTerrainLod);
}

vec4 sampleDrape(vec2 uv) {
#ifdef DEFERRED
  return textureLod(baseColorMap, uv, terrainLod() + mapLods.y);
#else
  return texture(baseColorMap, uv);
#endif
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
  HeightCell cell = cellAt(vLocal.xz);
  float water = waterLevelAt(vLocal.xz);
  vec3 ray = vLocal * latticeEye.w - latticeEye.xyz;
  vec3 corrected = parallaxCorrect(vLocal, ray, cell, water);
  vec2 uv = (corrected.xz + 0.5) / (boxMax.xz + 1.0);
  float lod = terrainLod();
  vec2 slope = slopeOf(textureLod(normalMap, uv, lod + NORMAL_LOD_BIAS).rg);
  float steep = length(slope);
#if defined(WATER) || defined(CONTOURS)
  float height = bilinearHeight(cell);
#endif

  vec2 light = vec2(0.0);
#ifdef LIGHT_MAP
  light = textureLod(lightMap, uv, lod + mapLods.x).rg;
  skyVisibility = max(1.0 - 1.5 * occlusion * light.g, 0.1);
#endif
  float drapeCoverage = 0.0;
#ifdef TEXTURE_DRAPE
  vec2 inDrape = (clamp(vUv, 0.0, 1.0) - drapeBounds.xy) / (drapeBounds.zw - drapeBounds.xy);
  vec4 drape = sampleBaseColor(inDrape);
  drapeCoverage = any(greaterThan(abs(inDrape - 0.5), vec2(0.50001))) ? 0.0 : drape.a;
#endif
#if defined(COLOR_LANDSCAPE)
  vec3 scale = detailScale;
  if (drapeCoverage < 1.0) {
    CoverSample cover = sampleCover(uv, corrected * scale, ray * scale, slope, lod);
    ground.color = cover.albedo;
    slope += cover.bumps * (1.0 - drapeCoverage);
    // What stands proud catches the sun first, which breaks up the edges of shadows.
    light.r -= 0.05 * cover.relief * (1.0 - drapeCoverage);
  }
#elif defined(COLOR_RAMP)
  ground.color = sampleRampMap(vHeight);
#endif
#ifdef TEXTURE_DRAPE
  ground.color = mix(ground.color, drape.rgb, drapeCoverage);
#endif
#ifdef SUN_SHADOWS
  sunVisibility = horizonShadow(light.r);
#endif
#ifdef CONTOURS
  float coverage = max(0.5 * isoline(height, contourInterval, 0.9), 0.8 * isoline(height, 5.0 * contourInterval, 1.5));
  ground.color *= mix(vec3(1.0), decodeColor(vec3(0.5, 0.33, 0.2)), coverage);
#endif

#ifdef WATER
  float altitude = altitudeOf(height);
  ground.waterCoverage = 1.0 - smoothRamp(0.0, max(min(fwidth(altitude), exp2(lod) * steepSlope * altitudeRange.y), 1e-5), altitude - 1e-5);
#ifdef DRY_BASINS
  if (water < waterLevel) ground.waterCoverage = altitude = 0.0;
#endif
  // Where the data has no sea bed, water is shallow where land hides some of its sky. The border matches the open sea.
  vec2 toBorders = 0.5 - abs(uv - 0.5), inshore = smoothstep(0.0, 0.2, toBorders);
  float toBorder = min(toBorders.x, toBorders.y);
  float shallow = exp(40.0 * min(altitude, 0.0)) * smoothRamp(0.012, 0.09, light.g + 0.5 * steep);
  ground.waterColor = mix(DEEP_WATER, SHALLOW_WATER, 0.9 * shallow * inshore.x * inshore.y);
  float openSea = max(smoothRamp(0.0, -0.02, altitude), ground.waterCoverage * smoothRamp(0.03, 0.0, toBorder));
  sunVisibility = mix(sunVisibility, 1.0, openSea);
#endif
  ground.normal = normalizeOrZero(terrainNormalMatrix * vec3(slope.x, 1.0, slope.y));
  return ground;
}

// Fades a dry border into the cloud floor, which hides where the data ends.
#ifdef MIST
uniform vec4 mistShape;  // one over the mist's width in columns and in rows, the scale of its noise, and the relief's weight

// How much of the ground shows through the mist.
float clearOfMist() {
  vec2 fromEdges = min(vLocal.xz, boxMax.xz - vLocal.xz) * mistShape.xy;
  float inside = 3.0 - length(max(3.0 - fromEdges, 0.0));
  if (inside >= 3.0) return 1.0;
  float ragged = smoothRamp(0.15, 0.9, textureLod(noiseMap, vLocal.xz * detailScale.xz * mistShape.z, 0.0).x);
  // High ground stands clear, and so does the top of the wall beneath it, as a cliff.
  float high = mistShape.w * max(altitudeOf(vLocal.y) - 0.3, 0.0);
  float clear = smoothRamp(0.0, 1.1, max(inside, 0.0) + high - 1.9 * ragged);
#ifdef FLOOR_SEA
  clear = mix(clear, 1.0, openSeaAt(vPosition));
#endif
  return clear;
}

vec3 edgeMist(vec3 radiance) {
  vec3 ray = normalizeOrZero(vPosition - eye), onFloor = intersectFloor(ray);
  float lod = noiseLod(onFloor.xz / sceneSize), clear = clearOfMist();
  return clear < 1.0 ? mix(floorRadiance(ray, onFloor, lod), radiance, clear) : radiance;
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

#ifdef DEFERRED
#include "deferred.glsl"
#endif
