// A grid of palettes, stretched over the cover maps. See terrain/palette.ts for the traits.

layout(location = 0) in vec4 aCorner;  // from 0 to 1, then the fields and strata
layout(location = 1) in mat4 aColors;  // lowland, grass, upland and rock, with the three lines and the bareness
layout(location = 5) in vec2 aTrees;  // woods and copses

out vec4 vCorner;
out mat4 vColors;
out vec2 vTrees;

void main() {
  vCorner = aCorner;
  vColors = aColors;
  vTrees = aTrees;
  gl_Position = vec4(aCorner.xy * 2.0 - 1.0, 0.0, 1.0);
}
