// The plane that surrounds a terrain: open sea off a wet border, and cloud off a dry one.

vec3 intersectFloor(vec3 ray) {
  return eye + ray * (max(eye.y - floorHeight, 1e-4 * sceneSize) / max(-ray.y, 1e-5));
}

// Includes aerial perspective. Here and below, `lod` is noiseLod(position.xz / sceneSize).
vec3 cloudFloorRadiance(vec3 position, float lod) {
  vec2 uv = position.xz / sceneSize;
  vec4 banks = sampleNoiseMap(uv * 0.23, lod + log2(0.23));
  vec2 billowUv = OCTAVE_ROTATION * uv * 0.8 + 0.04 * banks.xw;
  // Cloud is lit where it thins toward the sun.
  float billow = sampleNoiseMap(billowUv, lod + log2(0.8)).x;
  float sunward = sampleNoiseMap(billowUv + OCTAVE_ROTATION * SUN_DIRECTION.xz * 0.016, lod + log2(0.8)).x;
  float sun = clamp(0.55 + 0.75 * (billow - sunward) + 0.3 * billow + 0.3 * banks.x, 0.0, 1.2);
  return aerialPerspective(1.15 * ambient + SUN_COLOR * (sun * (0.16 + 0.5 * max(SUN_DIRECTION.y, 0.0))), position);
}

#ifdef SEA_MAP
uniform sampler2D seaMap;  // see terrain/open-sea.ts
uniform mat4 worldToSeaMap;
#endif

float openSeaAt(vec3 position) {
#ifdef SEA_MAP
  vec2 at = (worldToSeaMap * vec4(position, 1.0)).xz;
  float ragged = textureLod(noiseMap, at * 2.3, 0.0).x - 0.5;
  // Beyond the map, its edge runs on outward from the centre.
  at *= 0.5 / max(max(abs(at.x), abs(at.y)), 0.5);
  float wet = textureLod(seaMap, at + 0.5, 0.0).r;
  return smoothRamp(0.1, 0.9, wet + 3.0 * ragged * wet * (1.0 - wet));
#else
  return 1.0;
#endif
}

vec3 floorRadiance(vec3 ray, vec3 position, float lod) {
#ifdef FLOOR_SEA
  float sea = openSeaAt(position);
#else
  float sea = 0.0;
#endif
  vec3 radiance = vec3(0.0);
#ifdef FLOOR_CLOUD
  if (sea < 1.0) radiance = cloudFloorRadiance(position, lod);
#else
  radiance = mix(hazeRadiance(ray), 0.8 * ambient + 0.12 * SUN_COLOR, smoothRamp(0.0, 0.6, -ray.y));
#endif
#ifdef FLOOR_SEA
  if (sea > 0.0) radiance = mix(radiance, aerialPerspective(waterRadiance(DEEP_WATER, position, 1.0, lod), position), sea);
#endif
  return radiance;
}
