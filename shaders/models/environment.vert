// One triangle over a face of a cube map, with the direction of each texel.

uniform int face;

out vec3 vRay;
flat out vec3 vFaceUp;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  vec3 outward = vec3(equal(ivec3(face >> 1), ivec3(0, 1, 2))) * float(1 - 2 * (face & 1));
  vFaceUp = face >> 1 == 1 ? vec3(0.0, 0.0, outward.y) : vec3(0.0, -1.0, 0.0);
  vRay = outward + corner.x * cross(outward, vFaceUp) + corner.y * vFaceUp;
  gl_Position = vec4(corner, 0.0, 1.0);
}
