// The sky along a ray. The backdrop and mirrors both read it, so a reflection shows the same cube that is drawn.

uniform vec3 skyCentre;
uniform float skyHalfSize;  // 0 is infinitely far
uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 nadir;
#ifdef SKY_CUBE
uniform samplerCube skyMap;
#else
uniform sampler2D skyMap;
#endif

vec3 skyInDirection(vec3 direction) {
#if defined(ATMOSPHERE)
  return skyRadiance(normalizeOrZero(direction));
#elif defined(SKY_CUBE)
  // Cube maps are left-handed. Negating Z shows each face unmirrored from inside, with the front one to the north.
  return texture(skyMap, direction * vec3(1.0, 1.0, -1.0)).rgb;
#elif defined(SKY_PANORAMA)
  const float PI = 3.14159265;
  direction = normalizeOrZero(direction);
  vec2 uv = vec2(0.5 + atan(direction.x, -direction.z) / (2.0 * PI), acos(clamp(direction.y, -1.0, 1.0)) / PI);
  // The mip level comes from the direction, since uv jumps at the seam.
  float texels = max(length(dFdx(direction)), length(dFdy(direction))) * float(textureSize(skyMap, 0).y) / PI;
  return textureLod(skyMap, uv, log2(texels)).rgb;
#else
  float up = normalizeOrZero(direction).y;
  float nearHorizon = 1.0 - abs(up);
  return mix(up > 0.0 ? zenith : nadir, horizon, nearHorizon * nearHorizon * nearHorizon * nearHorizon);
#endif
}

// From the cube's centre to where the ray leaves it: through the nearest of the three faces that lie ahead.
vec3 cubeExit(vec3 origin, vec3 ray) {
  origin -= skyCentre;
  vec3 ahead = mix(vec3(-skyHalfSize), vec3(skyHalfSize), greaterThanEqual(ray, vec3(0.0)));
  vec3 distances = abs(ahead - origin) / max(abs(ray), 1e-20);
  return origin + ray * min(distances.x, min(distances.y, distances.z));
}

vec3 skyAlong(vec3 origin, vec3 ray) {
#ifdef SKY_FINITE
  return skyInDirection(cubeExit(origin, ray));
#else
  return skyInDirection(ray);
#endif
}
