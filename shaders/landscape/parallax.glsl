// Parallax correction. A coarse mesh misses the true ground by a little, so shading would swim as the LOD changes.
// One step of Newton's method slides the shaded point along the view ray onto the full-resolution surface.

uniform float steepSlope;

// `cell` is the one under `point`, and `ray` runs from the eye.
vec3 parallaxCorrect(vec3 point, vec3 ray, HeightCell cell, float water) {
#ifdef CUSTOM_VERTEX
  return point;  // the surface is no longer the data's
#else
  vec2 slope = cell.southEast ? cell.apex - cell.diagonal.yx : cell.diagonal - cell.apex;
  float gap = point.y - max(cell.diagonal.x + dot(slope, cell.inside - vec2(1.0, 0.0)), water);
  // The step is limited at grazing angles, and where the cell faces away. It is damped, as rough ground makes it overshoot.
  float approachRate = max(dot(ray.xz, slope) - ray.y, 0.4 * steepSlope * length(ray.xz));
  return point + ray * (0.9 * gap / max(approachRate, 1e-30));
#endif
}
