// Rebuilds a terrain's varyings from its depth, so that surface.frag shades each pixel once. The depth has DEPTH_ROWS
// rows for each row of pixels. A pixel that a silhouette crosses is shaded as its lowest row, and resolve.frag gives
// the rest of it the colour of the pixel above.

uniform sampler2D depthMap;
uniform sampler2D backdropMap;
uniform vec2 depthToDistance;
uniform vec4 textureWindow;

in vec2 vScreen;
in vec3 vWorldRay;  // both reach a distance of 1 along the view's axis
in vec3 vLatticeRay;
flat in float vPixelColumns;  // the width of a pixel there

// Rows whose distances differ by more than this fraction lie on different surfaces.
const float SILHOUETTE = 0.01;

struct DeferredPixel {
  bool covered;
  float ownShare;  // of its rows that lie on the surface that is shaded
};

DeferredPixel reconstructVaryings() {
  ivec2 first = ivec2(gl_FragCoord.xy) * ivec2(1, DEPTH_ROWS);
  vec2 toDistance = depthToDistance;
  float depth = texelFetch(depthMap, first, 0).r;
  DeferredPixel pixel = DeferredPixel(depth < 1.0, 1.0);
#if DEPTH_ROWS > 1
  float rise = texelFetch(depthMap, first + ivec2(0, DEPTH_ROWS - 1), 0).r - depth;
  if (abs(rise * toDistance.x) > SILHOUETTE * (depth * toDistance.x + toDistance.y)) {
    float rows = 1.0;
#define COUNT_ROW(row) rows += step(abs(texelFetch(depthMap, first + ivec2(0, row), 0).r - depth), 0.5 * abs(rise));
#if DEPTH_ROWS > 2
    COUNT_ROW(1)
#endif
#if DEPTH_ROWS > 3
    COUNT_ROW(2)
#endif
    pixel.ownShare = rows / float(DEPTH_ROWS);
  } else {
    depth += 0.5 * rise;
  }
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
  return pixel;
}

// Lays the shaded ground over the backdrop. Alpha is the share of the pixel that resolve.frag takes from the one above.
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
  return vec4(color, 1.0 - pixel.ownShare);
}
