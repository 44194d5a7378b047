// The camera and the lights, shared by every program. gl/view-block.ts writes it.

layout(std140) uniform View {
  mat4 viewProjection;
  vec3 eye;
  float perspective;  // 1, or 0 for an orthographic view
  vec3 cameraRight;
  float spreadX;  // half the view's width at a distance of 1
  vec3 cameraUp;
  float spreadY;
  vec3 cameraBack;
  float time;  // scene seconds
  vec3 ambient;
  float pixelScale;  // the viewport's shorter side over 720
  vec4 lightPlace[8];  // directions toward the directional lights, then positions of the point lights
  vec4 lightColor[8];  // alpha is 1 / range squared
};

// smoothstep, which GLSL leaves undefined when `from` is the greater.
float ease(float from, float to, float x) {
  return smoothstep(0.0, 1.0, (x - from) / (to - from));
}

// Under an atmosphere, colours are mixed as light. Elsewhere they go straight to the screen.
vec3 asLight(vec3 color) {
#ifdef ATMOSPHERE
  return color * color;
#else
  return color;
#endif
}

vec3 towardEye(vec3 position) {
  return normalize(mix(cameraBack, eye - position, perspective));
}
