// The backdrop: what the sky shows in a direction from its centre.

#include "view.glsl"
#include "sky.glsl"

in vec3 vRay;
out vec4 outColor;

void main() {
  vec3 color = skyInDirection(vRay);
#ifndef SKY_MAP
  color += ditherNoise(gl_FragCoord.xy);
#endif
  outColor = vec4(color, 1.0);
}
