// Reads the filtered sky, with the ambient lights added. See render/models/environment.ts.

uniform samplerCube environmentMap;  // square roots of radiance
uniform float environmentLastLevel;
uniform vec3 ambientRadiance;

vec3 sampleEnvironment(vec3 ray, float roughness) {
  // In quarters, since a software renderer is three times as slow where neighbouring pixels ask for different levels.
  float level = 0.25 * floor(4.0 * environmentLastLevel * roughness * (2.0 - roughness) + 0.5);
  vec3 root = textureLod(environmentMap, ray, level).rgb;
  return ambientRadiance + root * root;
}

// Diffuse light changes so slowly with the normal that each vertex can look it up, if the normals are the vertices'.
#if !defined(FACETED) && !defined(NORMAL_UV) && !defined(SPRITE)
#define VERTEX_IRRADIANCE
VARYING vec3 vIrradiance;
#ifdef ONE_SIDED
#define vBackIrradiance vIrradiance
#else
VARYING vec3 vBackIrradiance;
#endif
#endif
