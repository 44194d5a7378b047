// Tiling noise. See terrain/noise-picture.ts.

uniform sampler2D noise;

// Broad in x, the slopes of crags in y and z, and grainy in w. Each lies mostly between -0.7 and 0.7.
vec4 noiseAt(vec2 at) {
  return texture(noise, at, -0.6) * 2.0 - 1.0;
}

// Turns each layer of noise against the last, so that their tiles never line up.
const mat2 TWIST = mat2(0.8, -0.6, 0.6, 0.8);
