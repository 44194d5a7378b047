// The backdrop: what the sky shows in a direction from its centre.

#include "view.glsl"
#include "sky.glsl"

in vec3 vRay;
out vec4 outColor;

void main() {
  vec3 color = skyToward(vRay);
#if !defined(SKY_CUBE) && !defined(SKY_PANORAMA)
  // Half a level of noise hides the bands of a slow gradient.
  color += (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
#endif
  outColor = vec4(color, 1.0);
}
