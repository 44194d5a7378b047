// Rebuilds a terrain's varyings from its depth, so that surface.frag shades each pixel once. The depth has DEPTH_ROWS
// rows for each row of pixels. Where a silhouette crosses a pixel, the surface that has most of its rows is shaded,
// and resolve.frag gives the other rows the colour of the pixel above or below.

uniform sampler2D depthMap;  // transposed
uniform sampler2D backdropMap;
uniform vec2 depthToDistance;
uniform vec4 textureWindow;

in vec2 vScreen;
in vec3 vWorldRay;  // both reach a distance of 1 along the view's axis
in vec3 vLatticeRay;
flat in float vPixelColumns;  // the width of a pixel there

// Rows whose distances differ by more than this fraction may lie on different surfaces.
const float SILHOUETTE = 0.003;

struct DeferredPixel {
  bool covered;
  float shift;  // the share to take from the pixel above, or if negative from the one below
};

DeferredPixel reconstructVaryings() {
  ivec2 first = ivec2(gl_FragCoord.yx) * ivec2(DEPTH_ROWS, 1);
  vec2 toDistance = depthToDistance;
  float depth = texelFetch(depthMap, first, 0).r;
  float shift = 0.0;
#if DEPTH_ROWS > 1
  float last = texelFetch(depthMap, first + ivec2(DEPTH_ROWS - 1, 0), 0).r;
  vec2 middle = vec2(depth, last);
  if (abs((last - depth) * toDistance.x) > SILHOUETTE * (depth * toDistance.x + toDistance.y)) {
    middle.x = texelFetch(depthMap, first + ivec2((DEPTH_ROWS - 1) / 2, 0), 0).r;
    middle.y = texelFetch(depthMap, first + ivec2(DEPTH_ROWS / 2, 0), 0).r;
    // Ground that is merely oblique has even gaps between its rows.
    vec3 gaps = abs(vec3(middle, last) - vec3(depth, middle));
    vec3 jump = step(0.6 * (gaps.x + gaps.y + gaps.z), gaps);
    shift = dot(jump, vec3(-0.25, 0.5, 0.25));
    if (jump.y > 0.0) middle.y = middle.x;
  }
  depth = 0.5 * (middle.x + middle.y);
#endif
  float along = 1.0 / (depth * toDistance.x + toDistance.y);
  vPosition = eye + vWorldRay * along;
  vLocal = latticeEye.xyz + vLatticeRay * along;
  vUv = mix(textureWindow.xy, textureWindow.zw, vec2(vLocal.x / boxMax.x, 1.0 - vLocal.z / boxMax.z));
#ifdef COLOR_RAMP
  vColor = tint.rgb;
  vHeight = altitudeOf(vLocal.y);
#endif
  // Derivatives are wild across a silhouette, so the distance bounds them. It is rounded up to a power of two, because
  // a mip level that differs within a quad is four times as slow to sample.
  maxTerrainLod = float((floatBitsToInt(along * vPixelColumns) >> 23) - 125);
  return DeferredPixel(depth < 1.0, shift);
}

// Lays the shaded ground over the backdrop. Alpha is a quarter plus the shift, or 1 where there is only backdrop.
vec4 deferredOutput(DeferredPixel pixel, vec3 color) {
#ifdef MIST
  float opacity = pixel.covered ? clearOfMist() : 0.0;
#else
  float opacity = float(pixel.covered);
#endif
  if (opacity < 1.0) {
    vec3 backdrop = textureLod(backdropMap, vScreen, 0.0).rgb;
    // These colours are encoded. Squaring gives bright cloud about the weight that it has in linear light.
    color = pixel.covered ? mix(backdrop, color, opacity * opacity) : backdrop;
  }
  return vec4(color, pixel.covered || pixel.shift != 0.0 ? 0.25 + pixel.shift : 1.0);
}
