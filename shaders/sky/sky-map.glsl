// A sky from pictures: a cube of six, or a panorama.

#ifdef SKY_CUBE
uniform samplerCube skyMap;
#else
uniform sampler2D skyMap;
#endif

vec3 sampleSkyMap(vec3 direction) {
#ifdef SKY_CUBE
  // Cube maps are left-handed. Negating Z shows each face unmirrored from inside, with the front one to the north.
  return texture(skyMap, direction * vec3(1.0, 1.0, -1.0)).rgb;
#else
  const float PI = 3.14159265;
  direction = normalizeOrZero(direction);
  vec2 uv = vec2(0.5 + atan(direction.x, -direction.z) / (2.0 * PI), acos(clamp(direction.y, -1.0, 1.0)) / PI);
  // The mip level comes from the direction, since uv jumps at the seam.
  float texels = max(length(dFdx(direction)), length(dFdy(direction))) * float(textureSize(skyMap, 0).y) / PI;
  return textureLod(skyMap, uv, log2(texels)).rgb;
#endif
}
