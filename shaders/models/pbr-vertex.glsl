// The share of pbr.glsl that is done at each vertex.

#include "environment.glsl"

void shadeVertex(vec3 position, vec3 normal) {
#ifdef VERTEX_IRRADIANCE
  vIrradiance = sampleEnvironment(normal, 1.0);
#ifndef ONE_SIDED
  vBackIrradiance = sampleEnvironment(-normal, 1.0);
#endif
#endif
}
