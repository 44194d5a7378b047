// Finds the ground that a pixel would show at full detail. The mesh misses it by a little, which would drag the
// shading along, so one step of Newton's method slides the point along the line of sight.

uniform vec4 latticeEye;  // w is 0 for an orthographic view, and xyz then points back along it
uniform float steepSlope;

vec2 groundSeenThrough(vec3 point) {
#ifdef CUSTOM_VERTEX
  return point.xz;  // the surface is no longer the data's
#else
  ivec2 cell = ivec2(clamp(point.xz, vec2(0.0), boxMax.xz - 1.0));
  vec2 within = point.xz - vec2(cell);
  bool southEast = within.x + within.y > 1.0;
  vec2 diagonal = vec2(texelFetch(heights, cell + ivec2(1, 0), 0).r, texelFetch(heights, cell + ivec2(0, 1), 0).r);
  float corner = texelFetch(heights, cell + int(southEast), 0).r;
  vec2 slope = southEast ? corner - diagonal.yx : diagonal - corner;
  float gap = point.y - max(diagonal.x + dot(slope, within - vec2(1.0, 0.0)), waterLevel);

  vec3 sight = point * latticeEye.w - latticeEye.xyz;
  // The step goes by the mesh's slope, which holds farther than one cell's. A grazing sight must not run away.
  vec3 face = cross(dFdx(point), dFdy(point));
  float closing = max(abs(dot(sight, face)), 0.4 * steepSlope * length(sight.xz) * abs(face.y));
  return point.xz + sight.xz * (gap * abs(face.y) / max(closing, 1e-30));
#endif
}
