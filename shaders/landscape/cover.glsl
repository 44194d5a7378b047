// Ground cover from height and slope: grass, forest, rock and snow, with detail finer than the data.

uniform vec4 cover;  // where forest starts and ends, where snow starts, and how much is wooded

// `altitude` runs from 0 to 1, `occluded` is the fraction of the sky that is hidden, and `slope` is normal.xz / normal.y,
// scaled to length 1 on a steep slope. Adds bumps to `slope`, and returns the albedo.
vec3 groundCover(vec3 point, float altitude, float occluded, inout vec2 slope) {
  vec4 coarse = sampleNoise(point.xz * 2.7);
  vec4 medium = sampleNoise(OCTAVE_ROTATION * point.xz * 11.0);
  vec4 fine = sampleNoise(point.zx * 53.0 + 4.0 * point.y);
  // Close up, a still finer octave is added. It has blurred to nothing before the branch ends.
  float finestLevel = log2(length(fwidth(point)) * 256.0 * 331.0) - 1.5;
  if (finestLevel < 4.0) fine += (textureLod(noiseMap, OCTAVE_ROTATION * point.xz * 331.0 + 90.0 * point.y, finestLevel) * 2.0 - 1.0) * min(0.3 * (4.0 - finestLevel), 0.8);
  float steep = length(slope);
  float sloping = min(1.5 * steep, 1.0);
  // A flat slope hides sky too. Occlusion beyond that marks concave ground, where water, trees and snow gather.
  float concavity = clamp(5.0 * (occluded - 0.27 * steep / (1.0 + 0.5 * steep)) - 0.2, -0.5, 0.8);

  // Noise stretched down the fall line makes gullies and ribs.
  vec2 aspectWeights = slope * slope / (dot(slope, slope) + 1e-4);
  vec4 eastWest = sampleNoise(vec2(point.z, 0.45 * point.y) * 7.0 + 0.008 * medium.x);
  vec4 northSouth = sampleNoise(vec2(point.x, 0.45 * point.y) * 7.0 + 0.008 * medium.x + 0.5);
  vec2 ribs = vec2(northSouth.y * aspectWeights.y, eastWest.y * aspectWeights.x) * sloping;
  float streak = (eastWest.w * aspectWeights.x + northSouth.w * aspectWeights.y) * sloping;

  float noisyAltitude = altitude + 0.04 * coarse.x + 0.02 * medium.x;
  float rockiness = steep + 0.15 * medium.x + 0.2 * streak + 0.2 * medium.w + 0.15 * fine.x - 0.2 * concavity;
  float rock = smoothRamp(1.1, 1.4, rockiness + smoothRamp(cover.y - 0.05, cover.y + 0.1, noisyAltitude));
  float forest = smoothRamp(cover.x - 0.08, cover.x + 0.14, noisyAltitude + 0.2 * sloping + 0.08 * concavity) * (0.55 + 0.45 * min(7.0 * steep, 1.0));
  forest = max(forest, (0.42 + 0.4 * coarse.x) * step(cover.x, 0.3));  // copses on the plains, where they are not desert
  forest *= smoothRamp(cover.y + 0.07, cover.y - 0.1, noisyAltitude - 0.1 * concavity + 0.03 * streak);
  forest = smoothRamp(0.8, 1.15, forest * (0.6 + cover.w) + 0.22 * coarse.w + 0.2 * medium.w + 0.25 * fine.w + 0.2 * concavity - 0.1 * slope.y);
  // North faces keep their snow, and cliffs shed it.
  float snowAltitude = noisyAltitude + 0.09 * concavity - 0.04 * slope.y + 0.07 * streak + 0.06 * medium.w + 0.03 * (fine.x + fine.w);
  float snow = smoothRamp(cover.z - 0.015, cover.z + 0.015, snowAltitude - 0.14 * smoothRamp(0.6, 1.6, rockiness));
  snow *= smoothRamp(1.75, 1.5, rockiness + 0.7 * streak + 0.3 * fine.w);

  vec3 color = mix(LOWLAND, GRASS, smoothRamp(-0.25, 0.5, noisyAltitude + 0.3 * concavity + 0.6 * min(steep, 0.3) + 0.3 * coarse.x + 0.16 * medium.x));
  color = mix(color, UPLAND, smoothRamp(cover.y - 0.15, cover.y + 0.02, noisyAltitude - 0.1 * concavity));
  color = mix(color, FOREST * (1.0 + 0.5 * fine.w + 0.3 * coarse.x), forest);
  color = mix(color, ROCK * (1.0 + 0.45 * (eastWest.x * aspectWeights.x + northSouth.x * aspectWeights.y) + 0.4 * streak + 0.35 * fine.w + 0.3 * medium.w), rock);
  color *= 1.0 + 0.14 * medium.w + 0.14 * fine.x;

  float bumpiness = mix(mix(0.03 + 0.3 * sloping, 0.75, rock), 0.36, snow) * (0.7 + 0.6 * min(steep, 2.0));
  slope += bumpiness * (0.75 * medium.yz * OCTAVE_ROTATION + 0.75 * fine.zy + 0.9 * ribs) + 0.25 * forest * fine.zy;
  return mix(color, SNOW, snow);
}
