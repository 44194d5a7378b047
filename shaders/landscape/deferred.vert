// Rectangles of the screen, with the view ray at each corner. See deferred.glsl.

#include "view.glsl"

layout(location = 0) in vec2 aCorner;
layout(location = 6) in vec4 aRectangle;
uniform mat4 worldToLattice;
uniform vec4 viewport;

out vec2 vScreen;
out vec3 vWorldRay;
out vec3 vLatticeRay;
flat out float vPixelColumns;

void main() {
  vec2 corner = mix(aRectangle.xy, aRectangle.zw, aCorner);
  vScreen = 0.5 + 0.5 * corner;
  vWorldRay = cameraRight * (corner.x * tanHalfFovX) + cameraUp * (corner.y * tanHalfFovY) - cameraBack;
  vLatticeRay = mat3(worldToLattice) * vWorldRay;
  vPixelColumns = 2.0 * tanHalfFovY / viewport.w * length(transpose(worldToLattice)[0].xyz);
  gl_Position = vec4(corner, 0.0, 1.0);
}
