// A coloured line, brought a little toward the eye so that the surface it lies on does not hide it.

#include "view.glsl"

layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec4 aColor;

out vec3 vColor;

void main() {
  vColor = aColor.rgb / max(1e-3, max(aColor.r, max(aColor.g, aColor.b)));  // at full brightness
  gl_Position = viewProjection * vec4(aPosition + towardEye(aPosition) * (0.01 * distance(eye, aPosition)), 1.0);
}
