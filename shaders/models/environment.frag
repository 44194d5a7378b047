// The sky as a GGX surface reflects it when seen head on. Each sample is as wide as a texel, since the sky's own mip
// level follows the derivatives, so a few suffice.

#include "view.glsl"
#include "sky.glsl"

uniform float roughness;
uniform int sampleCount;

in vec3 vRay;
flat in vec3 vFaceUp;
out vec4 outColor;

void main() {
  const float GOLDEN_ANGLE = 2.39996323;
  vec3 normal = normalize(vRay);
  vec3 tangent = normalize(cross(vFaceUp, normal));
  mat3 frame = mat3(tangent, cross(normal, tangent), normal);
  float alpha = roughness * roughness;
  vec4 sum = vec4(0.0);
  for (int i = 0; i < sampleCount; i++) {
    // Half vectors on a spiral, as dense as the distribution, out to where their reflections meet the horizon.
    float share = (float(i) + 0.5) / float(sampleCount) / (1.0 + alpha * alpha);
    float cosSquared = (1.0 - share) / (1.0 + (alpha * alpha - 1.0) * share);
    float nDotL = 2.0 * cosSquared - 1.0;
    vec2 around = vec2(cos(GOLDEN_ANGLE * float(i)), sin(GOLDEN_ANGLE * float(i)));
    vec3 ray = frame * vec3(around * sqrt(max(1.0 - nDotL * nDotL, 0.0)), nDotL);
    sum += nDotL * vec4(decodeColor(skyInDirection(ray)), 1.0);
  }
  // Square roots spend the eight bits evenly to the eye.
  outColor = vec4(sqrt(sum.rgb / sum.a), 1.0);
}
