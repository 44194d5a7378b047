// From a height between 0 and 1 to a colour.

vec3 jet(float x) {
  return clamp(1.5 - abs(4.0 * x - vec3(3.0, 2.0, 1.0)), 0.0, 1.0);
}

uniform sampler2D rampMap;  // 256 texels, whose centres run from 0 to 1

vec3 sampleRampMap(float x) {
  return decodeColor(textureLod(rampMap, vec2((x * 255.0 + 0.5) / 256.0, 0.5), 0.0).rgb);
}
