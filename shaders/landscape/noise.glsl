// Tiling noise. See render/landscape/noise.ts.

uniform sampler2D noiseMap;  // 256 texels a side
const float NOISE_LOD_BIAS = -0.6;

// x is low-frequency, yz the gradient of ridged noise, and w high-frequency. Each lies mostly between -0.7 and 0.7.
vec4 sampleNoiseMap(vec2 uv) {
  return texture(noiseMap, uv, NOISE_LOD_BIAS) * 2.0 - 1.0;
}

// Derivatives are undefined under a branch, so code that branches takes the mip level first and passes it in.
float noiseLod(vec2 uv) {
  vec2 dx = dFdx(uv), dy = dFdy(uv);
  return 0.5 * log2(max(max(dot(dx, dx), dot(dy, dy)), 1e-30)) + (8.0 + NOISE_LOD_BIAS);
}

vec4 sampleNoiseMap(vec2 uv, float lod) {
  return textureLod(noiseMap, uv, lod) * 2.0 - 1.0;
}

// Rotates one octave against another, so that their tiles never line up.
const mat2 OCTAVE_ROTATION = mat2(0.8, -0.6, 0.6, 0.8);
