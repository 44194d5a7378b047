// Copies a deferred terrain's colour and depth to the frame's target, and smooths its silhouettes. See deferred.glsl.

uniform sampler2D shadedMap;
uniform sampler2D backdropMap;
uniform sampler2D depthMap;  // transposed

in vec4 vScreen;
flat in vec2 vTexel;
out vec4 outColor;

void main() {
  ivec2 pixel = ivec2(vScreen.zw);
  vec4 color = texelFetch(shadedMap, pixel, 0);
  gl_FragDepth = 1.0;
  if (color.a == 1.0) {
    color = textureLod(backdropMap, vScreen.xy, 0.0);
  } else {
    gl_FragDepth = texelFetch(depthMap, ivec2(pixel.y * DEPTH_ROWS + DEPTH_ROWS / 2, pixel.x), 0).r;
#if DEPTH_ROWS > 1
    // Two bilinear taps stand in for the mean over the pixel, which calms detail that is finer than it.
    vec2 centre = vScreen.xy + vec2(0.0, (color.a - 0.25) * vTexel.y), spread = vec2(0.2, 0.15) * vTexel;
    color = 0.5 * (textureLod(shadedMap, centre - spread, 0.0) + textureLod(shadedMap, centre + spread, 0.0));
#endif
  }
  outColor = vec4(color.rgb, 1.0);
}
