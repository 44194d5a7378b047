// Copies a deferred terrain's colour and depth to the frame's target, and smooths its silhouettes. See deferred.glsl.

uniform sampler2D shadedMap;  // alpha is 1 where nothing was shaded
uniform sampler2D backdropMap;
uniform sampler2D depthMap;

in vec4 vScreen;
out vec4 outColor;

void main() {
  ivec2 pixel = ivec2(vScreen.zw);
  vec4 color = texelFetch(shadedMap, pixel, 0);
  gl_FragDepth = 1.0;
  if (color.a == 1.0) {
    color = textureLod(backdropMap, vScreen.xy, 0.0);
  } else {
    gl_FragDepth = texelFetch(depthMap, ivec2(pixel.x, pixel.y * DEPTH_ROWS + DEPTH_ROWS / 2), 0).r;
    if (color.a > 0.0) color = mix(color, textureLodOffset(shadedMap, vScreen.xy, 0.0, ivec2(0, 1)), color.a);
  }
  outColor = vec4(color.rgb, 1.0);
}
