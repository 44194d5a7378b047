// The backdrop under an atmosphere: sky, sun and high cloud above the horizon, and a floor of sea or cloud below it.

#include "view.glsl"
#include "noise.glsl"
#include "palette.glsl"
#include "atmosphere.glsl"

uniform float clouds;

in vec3 vRay;
out vec4 outColor;

vec3 above(vec3 ray) {
  vec2 at = ray.xz / (max(ray.y, 0.0) + 0.09);
  vec4 banks = noiseAt(at * 0.035 + 0.3);
  float wisps = noiseAt(TWIST * at * vec2(0.06, 0.17) + 0.07 * banks.xw).x;
  float cover = ease(0.0, 0.9, 0.7 * banks.x + 0.55 * wisps + 1.5 * clouds - 0.75) * ease(0.0, 0.12, ray.y);
  float toward = max(dot(ray, SUN_DIRECTION), 0.0);
  vec3 cloud = 1.1 * ambient + SUN_COLOR * (0.26 + 0.5 * pow(toward, 8.0));
  vec3 disc = SUN_COLOR * (12.0 * ease(0.99988, 0.99994, toward));
  return mix(skyLight(ray) + disc, cloud, 0.85 * cover * min(10.0 * clouds, 1.0));
}

vec3 below(vec3 ray) {
#if defined(FLOOR_SEA)
  vec3 position = floorAlong(ray);
  return throughAir(waterLight(DEEPS, position, 1.0), position);
#elif defined(FLOOR_CLOUD)
  return cloudFloor(ray);
#else
  return mix(hazeLight(ray), 0.8 * ambient + 0.12 * SUN_COLOR, ease(0.0, 0.6, -ray.y));
#endif
}

void main() {
  vec3 ray = normalize(vRay);
  // Both halves reach the haze at the horizon, so their textures' derivatives do not matter where they meet.
  vec3 light;
  if (ray.y >= 0.0 || eye.y <= floorHeight) light = above(ray);
  else light = below(ray);
  outColor = vec4(developed(light), 1.0);
}
