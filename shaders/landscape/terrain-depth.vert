// A terrain's patches, for depth alone. See render/landscape/deferred.ts.

layout(location = 0) in vec3 aPosition;
uniform mat4 latticeToClip;
uniform vec3 boxMax;

#include "patch.glsl"

void main() {
  gl_Position = latticeToClip * vec4(morphedPosition(), 1.0);
}
