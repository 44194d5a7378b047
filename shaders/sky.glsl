// The sky along a ray. The backdrop and mirrors both read it, so a reflection shows the same cube that is drawn.

uniform vec3 skyCentre;
uniform float skyHalfSize;  // 0 is infinitely far
uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 nadir;
#ifdef SKY_MAP
#include "sky-map.glsl"
#endif

vec3 skyInDirection(vec3 direction) {
#if defined(ATMOSPHERE)
  return skyRadiance(normalizeOrZero(direction));
#elif defined(SKY_MAP)
  return sampleSkyMap(direction);
#else
  float up = normalizeOrZero(direction).y;
  float nearHorizon = 1.0 - abs(up);
  return mix(up > 0.0 ? zenith : nadir, horizon, nearHorizon * nearHorizon * nearHorizon * nearHorizon);
#endif
}

// From the cube's centre to where the ray leaves it: through the nearest of the three faces that lie ahead.
vec3 cubeExit(vec3 origin, vec3 ray) {
  origin -= skyCentre;
  vec3 ahead = mix(vec3(-skyHalfSize), vec3(skyHalfSize), greaterThanEqual(ray, vec3(0.0)));
  vec3 distances = abs(ahead - origin) / max(abs(ray), 1e-20);
  return origin + ray * min(distances.x, min(distances.y, distances.z));
}

vec3 skyAlong(vec3 origin, vec3 ray) {
#ifdef SKY_FINITE
  return skyInDirection(cubeExit(origin, ray));
#else
  return skyInDirection(ray);
#endif
}
