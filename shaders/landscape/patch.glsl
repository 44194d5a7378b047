// Vertices of a terrain: instances of one small grid, displaced by the height texture. See terrain/selection.ts.

layout(location = 1) in vec3 aNormal;  // walls only
layout(location = 6) in vec4 aPatch;  // column, row, stride, morph
layout(location = 7) in vec4 aEdges;  // the morphs of the west, east, north and south edges

uniform sampler2D heightMap;
uniform sampler2D residualMap;
uniform float maxResidual;
uniform float base;
uniform vec4 latticeEye;

#include "water-level.glsl"

const float CELLS = 8.0;  // PATCH_CELLS

// Patches overhang data whose size is no power of two. Their vertices there are clamped to its edge.
vec3 vertexAt(vec2 inPatch, float stride) {
  vec2 wanted = aPatch.xy + inPatch * aPatch.z;
  vec2 at = min(wanted, boxMax.xz);
  float height = texelFetch(heightMap, ivec2(at), 0).r;
  int level = (floatBitsToInt(stride) >> 23) - 127;  // an exact log2
  if (level > 0) {
    ivec2 last = max((ivec2(boxMax.xz) + 1 >> level) - 1, 0);
    height += maxResidual * stride * texelFetch(residualMap, min(ivec2(wanted) >> level, last), level - 1).r;
  }
  return vec3(at.x, clamp(height, waterLevelAt(at), max(boxMax.y, waterLevel)), at.y);
}

vec3 morphedPosition(vec2 inPatch) {
  vec4 onEdge = vec4(equal(inPatch.xxyy, vec4(0.0, CELLS, 0.0, CELLS)));
  float morph = max(aPatch.w, dot(onEdge, aEdges));
  vec3 position = vertexAt(inPatch, aPatch.z);
  // Geomorphing: odd vertices slide east and north, along the cells' diagonal, onto their even neighbours. They end exactly on
  // them, so a fine edge and a coarse one share every vertex.
  if (morph > 0.0) {
    vec3 coarse = vertexAt(inPatch + mod(inPatch, 2.0) * vec2(1.0, -1.0), 2.0 * aPatch.z);
    position = coarse + (position - coarse) * max(1.0 - morph, 0.0);
  }
  return position;
}

#ifdef TERRAIN
Vertex fetchVertex() {
  vec3 position = morphedPosition(aPosition.xz);
#ifdef WALL
  // aPosition.y is 0 at the rim, 1 at the foot and 2 under the middle. Inner walls collapse to a point, and what
  // faces away collapses too: culling misses the slivers that clipping makes of it, which are slow in software.
  vec2 side = aPatch.xy + (aNormal.xz + 1.0) * 0.5 * CELLS * aPatch.z;
  bool onBorder = dot(abs(aNormal.xz), step(side, vec2(0.0)) + step(boxMax.xz, side)) > 0.0;
  vBelowRim = aPosition.y > 0.0 ? position.y - base : 0.0;
  if (aPosition.y > 0.0) position.y = base;
  bool facing = dot(aNormal.xz, latticeEye.xz - min(side, boxMax.xz) * latticeEye.w) > 0.0;
  bool under = latticeEye.y < base * latticeEye.w;
  if (!onBorder || (under ? aPosition.y > 1.0 : !facing)) position = vec3(boxMax.x / 2.0, base, boxMax.z / 2.0);
  vec3 normal = aNormal;
#else
  vec3 normal = vec3(0.0, 1.0, 0.0);
#endif
  vec2 uv = vec2(position.x / boxMax.x, 1.0 - position.z / boxMax.z);
  return Vertex(position, normal, uv, (position.y - waterLevel) / max(boxMax.y - waterLevel, 1e-30));
}
#endif
