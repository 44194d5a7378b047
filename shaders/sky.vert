// The backdrop, at the far plane: the six faces of a finite cube, or else one triangle that covers the viewport.

#include "view.glsl"

uniform vec3 skyCentre;
uniform float skyHalfSize;
uniform float skyBottom;  // in clip space

out vec3 vRay;

void main() {
#ifdef SKY_BOX
  // A cube is one strip of 14 vertices. Each mask holds one coordinate of them all.
  vRay = (vec3(ivec3(0x287a, 0x02af, 0x31e3) >> gl_VertexID & 1) * 2.0 - 1.0) * skyHalfSize;
  vec3 clip = (skyCentre + vRay - eye) * mat3(cameraRight / tanHalfFovX, cameraUp / tanHalfFovY, -cameraBack);
  gl_Position = clip.xyzz;
#else
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  corner.y = max(corner.y, skyBottom);
  vRay = cameraRight * (corner.x * tanHalfFovX) + cameraUp * (corner.y * tanHalfFovY) - cameraBack;
  gl_Position = vec4(corner, 1.0, 1.0);
#endif
}
