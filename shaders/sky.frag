// The backdrop: whatever the sky shows along the ray from the eye.

#include "view.glsl"
#include "sky.glsl"

in vec3 vRay;
out vec4 outColor;

void main() {
  vec3 color = reflection(eye, vRay);
#if !defined(SKY_CUBE) && !defined(SKY_PANORAMA)
  // Half a level of noise hides the bands of a slow gradient.
  color += (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
#endif
  outColor = vec4(color, 1.0);
}
