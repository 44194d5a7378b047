// The one lighting function. Gouraud shading calls it for each vertex, and Phong shading for each pixel.
// render/lights.ts defines FOR_EACH_LIGHT and DIRECTIONAL_LIGHTS.

#ifdef FOR_EACH_LIGHT
uniform float specular;
uniform float shininess;

// How much of the first light, and of the ambient light, reaches the point. Shadows and occlusion lower them.
float sunVisibility = 1.0;
float skyVisibility = 1.0;

vec3 incidentLight(int i, vec3 color, vec3 position, out vec3 toLight) {
  toLight = lightVector[i].xyz;
  vec3 light = color * (i == 0 ? sunVisibility : 1.0);
  if (i >= DIRECTIONAL_LIGHTS) {
    toLight -= position;
    light /= 1.0 + dot(toLight, toLight) * lightColor[i].a;
    toLight = normalizeOrZero(toLight);
  }
  return light;
}

vec3 ambientToward(vec3 normal) {
#ifdef ATMOSPHERE
  return ambient * skyVisibility * mix(vec3(0.55, 0.42, 0.25), vec3(1.0), 0.5 + 0.5 * normal.y);  // ground bounce
#else
  return ambient * skyVisibility;
#endif
}

void accumulateLight(int i, vec3 position, vec3 normal, inout vec3 diffuse, inout vec3 highlight) {
  vec3 toLight;
  vec3 light = incidentLight(i, lightColor[i].rgb, position, toLight);
  float nDotL = dot(normal, toLight);
  diffuse += light * max(nDotL, 0.0);
#ifdef SPECULAR
  vec3 halfway = normalizeOrZero(toLight + towardEye(position));
  highlight += light * (step(0.0, nDotL) * pow(max(dot(normal, halfway), 0.0), shininess));
#endif
}

// Ambient, plus Lambert's diffuse, plus a half-vector highlight.
vec3 blinnPhong(vec3 color, vec3 position, vec3 normal) {
  vec3 diffuse = ambientToward(normal);
  vec3 highlight = vec3(0.0);
#define ACCUMULATE(i) accumulateLight(i, position, normal, diffuse, highlight);
  FOR_EACH_LIGHT(ACCUMULATE)
#ifdef SPECULAR
  return color * diffuse + specular * highlight;
#else
  return color * diffuse;
#endif
}
#endif
