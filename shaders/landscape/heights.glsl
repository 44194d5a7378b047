// A terrain's heights and slopes, at the resolution of its data.

uniform sampler2D heightMap;
uniform sampler2D normalMap;
uniform vec3 boxMax;
uniform vec3 detailScale;  // from (column, height, row) to fractions of the longer side
uniform vec2 altitudeRange;  // the water level or else the lowest ground, and one over the rise from there to the top

struct HeightCell {
  vec4 corners;  // north-west, north-east, south-west, south-east
  vec2 inside;
};

HeightCell cellAt(vec2 point) {
  ivec2 cell = ivec2(clamp(point, vec2(0.0), boxMax.xz - 1.0));
  vec2 north = vec2(texelFetch(heightMap, cell, 0).r, texelFetch(heightMap, cell + ivec2(1, 0), 0).r);
  vec2 south = vec2(texelFetch(heightMap, cell + ivec2(0, 1), 0).r, texelFetch(heightMap, cell + 1, 0).r);
  return HeightCell(vec4(north, south), point - vec2(cell));
}

// Written as differences, so that level ground gives exactly its height, and water level with it cannot flicker.
float bilinearHeight(HeightCell cell) {
  vec2 sides = cell.corners.xz + (cell.corners.yw - cell.corners.xz) * cell.inside.x;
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
