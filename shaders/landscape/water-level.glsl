// The height up to which water covers the ground. See geometry/terrain/basins.ts.

uniform float waterLevel;

#ifdef DRY_BASINS
uniform sampler2D basinMap;
uniform float basinBlock;

float waterLevelAt(vec2 point) {
  return texelFetch(basinMap, ivec2((point + 0.5) / basinBlock), 0).r > 0.0 ? -1e30 : waterLevel;
}
#else
float waterLevelAt(vec2 point) {
  return waterLevel;
}
#endif
