// The one lighting function. Gouraud shading calls it for each vertex, and Phong shading for each pixel.

uniform float specular;
uniform float shininess;

// Ambient, plus Lambert's diffuse, plus a half-vector highlight.
vec3 lit(vec3 color, vec3 position, vec3 normal) {
  vec3 diffuse = ambient;
  vec3 highlight = vec3(0.0);
  for (int i = 0; i < DIRECTIONAL_LIGHTS + POINT_LIGHTS; i++) {
    vec3 toLight = lightPlace[i].xyz;
    vec3 light = lightColor[i].rgb;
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
  return color * diffuse + specular * highlight;
}
