// A terrain's heights and slopes, at the resolution of its data.

uniform sampler2D heightMap;
uniform sampler2D normalMap;
uniform vec3 boxMax;
uniform vec3 detailScale;  // from (column, height, row) to fractions of the longer side
uniform vec2 altitudeRange;  // the water level or else the lowest ground, and one over the rise from there to the top

// A cell, with the heights of the one triangle that holds a point. The fourth corner is fetched only when needed.
struct HeightCell {
  ivec2 origin;
  vec2 inside;
  bool southEast;
  vec2 diagonal;  // north-east, south-west
  float apex;  // south-east or north-west
};

HeightCell cellAt(vec2 point) {
  ivec2 origin = ivec2(clamp(point, vec2(0.0), boxMax.xz - 1.0));
  vec2 inside = point - vec2(origin);
  bool southEast = inside.x + inside.y > 1.0;
  vec2 diagonal = vec2(texelFetch(heightMap, origin + ivec2(1, 0), 0).r, texelFetch(heightMap, origin + ivec2(0, 1), 0).r);
  return HeightCell(origin, inside, southEast, diagonal, texelFetch(heightMap, origin + int(southEast), 0).r);
}

// Written as differences, so that level ground gives exactly its height, and water level with it cannot flicker.
float bilinearHeight(HeightCell cell) {
  float fourth = texelFetch(heightMap, cell.origin + int(!cell.southEast), 0).r;
  vec2 west = vec2(cell.southEast ? fourth : cell.apex, cell.diagonal.y);
  vec2 east = vec2(cell.diagonal.x, cell.southEast ? cell.apex : fourth);
  vec2 sides = west + (east - west) * cell.inside.x;
  return sides.x + (sides.y - sides.x) * cell.inside.y;
}

float altitudeOf(float height) {
  return (height - altitudeRange.x) * altitudeRange.y;
}

// normal.xz / normal.y from a texel of the normal map, scaled to length 1 on a steep slope.
vec2 slopeOf(vec2 texel) {
  vec2 normal = texel * (255.0 / 127.0) - 128.0 / 127.0;
  return normal * inversesqrt(max(1.0 - dot(normal, normal), 0.002));
}
