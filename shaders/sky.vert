// One triangle that covers the viewport, at the far plane.

#include "view.glsl"

out vec3 vRay;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  vRay = cameraRight * (corner.x * spreadX) + cameraUp * (corner.y * spreadY) - cameraBack;
  gl_Position = vec4(corner, 1.0, 1.0);
}
