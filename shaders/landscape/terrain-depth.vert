// A terrain's patches, for depth alone. See render/landscape/deferred.ts.
// The picture is transposed: a software renderer pays for each scanline of a triangle, and there are more rows than columns.

layout(location = 0) in vec3 aPosition;
uniform mat4 latticeToClip;
uniform vec3 boxMax;

#include "patch.glsl"

void main() {
  // Transposing the patch too leaves its triangles as they are, and restores their winding.
  gl_Position = (latticeToClip * vec4(morphedPosition(aPosition.zx), 1.0)).yxzw;
}
