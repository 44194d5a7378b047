// Parallax correction. A coarse mesh misses the true ground by a little, so shading would swim as the LOD changes.
// One step of Newton's method slides the shaded point along the view ray onto the full-resolution surface.

uniform vec4 latticeEye;  // w is 0 for an orthographic view, and xyz then points back along it
uniform float steepSlope;

vec2 parallaxCorrect(vec3 point) {
#ifdef CUSTOM_VERTEX
  return point.xz;  // the surface is no longer the data's
#else
  ivec2 cell = ivec2(clamp(point.xz, vec2(0.0), boxMax.xz - 1.0));
  vec2 inCell = point.xz - vec2(cell);
  bool southEast = inCell.x + inCell.y > 1.0;
  vec2 diagonal = vec2(texelFetch(heightMap, cell + ivec2(1, 0), 0).r, texelFetch(heightMap, cell + ivec2(0, 1), 0).r);
  float corner = texelFetch(heightMap, cell + int(southEast), 0).r;
  vec2 slope = southEast ? corner - diagonal.yx : diagonal - corner;
  float gap = point.y - max(diagonal.x + dot(slope, inCell - vec2(1.0, 0.0)), waterLevel);

  vec3 ray = point * latticeEye.w - latticeEye.xyz;
  // The step uses the mesh's slope, which is steadier than one cell's, and is limited at grazing angles.
  vec3 face = cross(dFdx(point), dFdy(point));
  float approachRate = max(abs(dot(ray, face)), 0.4 * steepSlope * length(ray.xz) * abs(face.y));
  return point.xz + ray.xz * (gap * abs(face.y) / max(approachRate, 1e-30));
#endif
}
