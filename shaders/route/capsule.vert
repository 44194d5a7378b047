// A line segment of constant width on the screen, as one quad. A segment of no length is a dot.

#include "view.glsl"

layout(location = 0) in vec2 aCorner;  // 0 or 1 along the segment, and -1 or 1 across it
layout(location = 6) in vec4 aFrom;
layout(location = 7) in vec4 aTo;

uniform vec2 viewportSize;
uniform float radius;  // pixels
uniform float roundEnds;
uniform float depthBias;  // a share of the distance to the eye

out vec3 vPixel;  // along and across from the start, times w, then w: dividing undoes perspective correction
out float vLength;

// Sliding along the line of sight changes depth alone. The ground under the line then never covers it, whatever its
// level of detail, while a hill in front still does.
vec4 project(vec3 position) {
  return viewProjection * vec4(position + towardEye(position) * (depthBias * distance(eye, position)), 1.0);
}

void main() {
  vec4 from = project(aFrom.xyz), to = project(aTo.xyz);
  vec2 pastNear = vec2(from.z + from.w, to.z + to.w);
  vec4 crossing = mix(from, to, pastNear.x / (pastNear.x - pastNear.y));
  if (pastNear.x < 0.0 && pastNear.y > 0.0) from = crossing;
  if (pastNear.y < 0.0 && pastNear.x > 0.0) to = crossing;

  vec2 span = (to.xy / to.w - from.xy / from.w) * 0.5 * viewportSize;
  vLength = length(span);
  vec2 along = vLength > 1e-4 ? span / vLength : vec2(1.0, 0.0);
  vec2 offset = (radius + 1.0) * vec2((2.0 * aCorner.x - 1.0) * roundEnds, aCorner.y);
  gl_Position = aCorner.x > 0.5 ? to : from;
  gl_Position.xy += mat2(along, -along.y, along.x) * offset * (2.0 * gl_Position.w / viewportSize);
  vPixel = vec3(offset + vec2(aCorner.x * vLength, 0.0), 1.0) * gl_Position.w;
}
