// One triangle that covers the viewport.

uniform vec4 viewport;

out vec4 vScreen;  // from 0 to 1, then in pixels
flat out vec2 vTexel;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  vScreen = vec4(corner, corner * viewport.zw);
  vTexel = 1.0 / viewport.zw;
  gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
}
