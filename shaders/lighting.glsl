// The one lighting function. Gouraud shading calls it for each vertex, and Phong shading for each pixel.

uniform float specular;
uniform float shininess;

// How much of the first light, and of the ambient light, reaches the point. Terrain lowers them.
float sunShare = 1.0;
float skyShare = 1.0;

// One light's share of the diffuse and of the highlight.
void shine(int i, vec3 position, vec3 normal, inout vec3 diffuse, inout vec3 highlight) {
  vec3 toLight = lightPlace[i].xyz;
  vec3 light = lightColor[i].rgb * (i == 0 ? sunShare : 1.0);
  if (i >= DIRECTIONAL_LIGHTS) {
    toLight -= position;
    light /= 1.0 + dot(toLight, toLight) * lightColor[i].a;
    toLight = normalize(toLight);
  }
  float facing = dot(normal, toLight);
  diffuse += light * max(facing, 0.0);
#ifdef SPECULAR
  vec3 halfway = normalize(toLight + towardEye(position));
  highlight += light * (step(0.0, facing) * pow(max(dot(normal, halfway), 0.0), shininess));
#endif
}

// Ambient, plus Lambert's diffuse, plus a half-vector highlight.
vec3 lit(vec3 color, vec3 position, vec3 normal) {
  vec3 diffuse = ambient * skyShare;
#ifdef ATMOSPHERE
  diffuse *= mix(vec3(0.55, 0.42, 0.25), vec3(1.0), 0.5 + 0.5 * normal.y);  // the ground's glow from below
#endif
  vec3 highlight = vec3(0.0);
#define SHINE(i) shine(i, position, normal, diffuse, highlight);
  EACH_LIGHT(SHINE)
#ifdef SPECULAR
  return color * diffuse + specular * highlight;
#else
  return color * diffuse;
#endif
}
