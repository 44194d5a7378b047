// The backdrop under an atmosphere: sky, sun and high cloud above the horizon, and a floor of sea or cloud below it.

#include "view.glsl"
#include "noise.glsl"
#include "palette.glsl"
#include "atmosphere.glsl"
#include "floor.glsl"

uniform float clouds;

in vec3 vRay;
out vec4 outColor;

// `uv` is where the ray meets the layer of high cloud.
vec3 upperHemisphere(vec3 ray, vec2 uv, float lod) {
  vec4 banks = sampleNoiseMap(uv * 0.035 + 0.3, lod + log2(0.035));
  float wisps = sampleNoiseMap(OCTAVE_ROTATION * uv * vec2(0.06, 0.17) + 0.07 * banks.xw, lod + log2(0.14)).x;
  float cover = smoothRamp(0.0, 0.9, 0.7 * banks.x + 0.55 * wisps + 1.5 * clouds - 0.75) * smoothRamp(0.0, 0.12, ray.y);
  float cosSun = max(dot(ray, SUN_DIRECTION), 0.0);
  vec3 cloud = 1.1 * ambient + SUN_COLOR * (0.26 + 0.5 * pow(cosSun, 8.0));
  vec3 disc = SUN_COLOR * (12.0 * smoothRamp(0.99988, 0.99994, cosSun));
  return mix(skyRadiance(ray) + disc, cloud, 0.85 * cover * min(10.0 * clouds, 1.0));
}

void main() {
  vec3 ray = normalize(vRay);
  vec3 position = intersectFloor(ray);
  bool upward = ray.y >= 0.0 || eye.y <= floorHeight;
  vec2 uv = upward ? ray.xz / (max(ray.y, 0.0) + 0.09) : position.xz / sceneSize;
  // It is wrong only on the horizon, where both halves have faded to haze.
  float lod = noiseLod(uv);
  outColor = vec4(toneMapToSrgb(upward ? upperHemisphere(ray, uv, lod) : floorRadiance(ray, position, lod)), 1.0);
}
