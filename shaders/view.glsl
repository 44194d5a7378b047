// What every program shares: the camera and the lights, which render/view-block.ts writes, and a few helpers.

layout(std140) uniform View {
  mat4 viewProjection;
  vec3 eye;
  float perspective;  // 1, or 0 for an orthographic view
  vec3 cameraRight;
  float tanHalfFovX;
  vec3 cameraUp;
  float tanHalfFovY;
  vec3 cameraBack;
  float time;  // scene seconds
  vec3 ambient;
  float pixelScale;  // the viewport's shorter side over 720
  vec4 lightCounts;  // directional lights, then all lights
  vec4 lightVector[8];  // directions toward the directional lights, then positions of the point lights
  vec4 lightColor[8];  // alpha is 1 / range squared
};

// smoothstep, but also defined when `from` is the greater.
float smoothRamp(float from, float to, float x) {
  return smoothstep(0.0, 1.0, (x - from) / (to - from));
}

vec3 normalizeOrZero(vec3 v) {
  return v * inversesqrt(max(dot(v, v), 1e-36));
}

// From sRGB to linear under an atmosphere, or for a linear material. Elsewhere colours go straight to the screen.
vec3 decodeColor(vec3 color) {
#if defined(ATMOSPHERE) || defined(LINEAR)
  return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), greaterThan(color, vec3(0.04045)));
#else
  return color;
#endif
}

// Half an 8-bit level of low-discrepancy noise, against banding.
float ditherNoise(vec2 pixel) {
  return (fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
}

vec3 towardEye(vec3 position) {
  return normalizeOrZero(mix(cameraBack, eye - position, perspective));
}
