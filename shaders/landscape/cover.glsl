// Ground cover from height and slope: grass, forest, rock and snow, with detail finer than the data.

uniform vec4 cover;  // the forest line, the tree line, the snow line, and the forest density

// `altitude` runs from 0 to 1, `occluded` is the fraction of the sky that is hidden, and `slope` is normal.xz / normal.y,
// scaled to length 1 on a steep slope. Adds bumps to `slope`, and returns the albedo.
vec3 groundCover(vec3 point, float altitude, float occluded, inout vec2 slope) {
  vec4 coarse = sampleNoiseMap(point.xz * 2.7);
  vec4 medium = sampleNoiseMap(OCTAVE_ROTATION * point.xz * 11.0);
  vec4 fine = sampleNoiseMap(point.zx * 53.0 + 4.0 * point.y);
  // Close up, a still finer octave is added. It has blurred to nothing before the branch ends.
  float lod = log2(length(fwidth(point)) * 256.0 * 331.0) - 1.5;
  vec2 finestUv = OCTAVE_ROTATION * point.xz * 331.0 + 90.0 * point.y;
  if (lod < 4.0) fine += sampleNoiseMap(finestUv, lod) * min(0.3 * (4.0 - lod), 0.8);
  float steep = length(slope), sloping = min(1.5 * steep, 1.0);
  // An even slope hides sky too. Occlusion beyond that marks concave ground, where water, trees and snow gather.
  float concave = clamp(5.0 * (occluded - 0.27 * steep / (1.0 + 0.5 * steep)) - 0.2, -0.5, 0.8);

  // Biplanar noise, stretched down the fall line, makes gullies and ribs.
  vec2 weights = slope * slope / (dot(slope, slope) + 1e-4);
  vec4 eastWest = weights.x * sampleNoiseMap(vec2(point.z, 0.45 * point.y) * 7.0 + 0.008 * medium.x);
  vec4 northSouth = weights.y * sampleNoiseMap(vec2(point.x, 0.45 * point.y) * 7.0 + 0.008 * medium.x + 0.5);
  vec2 ribs = vec2(northSouth.y, eastWest.y) * sloping;
  float streak = (eastWest.w + northSouth.w) * sloping;

  float height = altitude + 0.04 * coarse.x + 0.02 * medium.x;
  float cliff = steep + 0.15 * medium.x + 0.2 * streak + 0.2 * medium.w + 0.15 * fine.x - 0.2 * concave;
  float rock = smoothRamp(1.1, 1.4, cliff + smoothRamp(cover.y - 0.05, cover.y + 0.1, height));
  float forest = smoothRamp(cover.x - 0.08, cover.x + 0.14, height + 0.2 * sloping + 0.08 * concave);
  // Plains keep some copses, unless they are desert.
  forest = max(forest * (0.55 + 0.45 * min(7.0 * steep, 1.0)), (0.42 + 0.4 * coarse.x) * step(cover.x, 0.3));
  forest *= (0.6 + cover.w) * smoothRamp(cover.y + 0.07, cover.y - 0.1, height - 0.1 * concave + 0.03 * streak);
  forest = smoothRamp(0.8, 1.15, forest + 0.22 * coarse.w + 0.2 * (medium.w + concave) + 0.25 * fine.w - 0.1 * slope.y);
  // North faces keep their snow, and cliffs shed it.
  float snow = height + 0.09 * concave - 0.04 * slope.y + 0.07 * streak + 0.06 * medium.w + 0.03 * (fine.x + fine.w);
  snow = smoothRamp(cover.z - 0.015, cover.z + 0.015, snow - 0.14 * smoothRamp(0.6, 1.6, cliff));
  snow *= smoothRamp(1.75, 1.5, cliff + 0.7 * streak + 0.3 * fine.w);

  float grass = smoothRamp(-0.25, 0.5, height + 0.3 * (concave + coarse.x) + 0.6 * min(steep, 0.3) + 0.16 * medium.x);
  float upland = smoothRamp(cover.y - 0.15, cover.y + 0.02, height - 0.1 * concave);
  float rockShade = 1.0 + 0.45 * (eastWest.x + northSouth.x) + 0.4 * streak + 0.35 * fine.w + 0.3 * medium.w;
  vec3 color = mix(mix(LOWLAND, GRASS, grass), UPLAND, upland);
  color = mix(color, FOREST * (1.0 + 0.5 * fine.w + 0.3 * coarse.x), forest);
  color = mix(color, ROCK * rockShade, rock) * (1.0 + 0.14 * medium.w + 0.14 * fine.x);

  float bumpiness = mix(mix(0.03 + 0.3 * sloping, 0.75, rock), 0.36, snow) * (0.7 + 0.6 * min(steep, 2.0));
  slope += bumpiness * (0.75 * medium.yz * OCTAVE_ROTATION + 0.75 * fine.zy + 0.9 * ribs) + 0.25 * forest * fine.zy;
  return mix(color, SNOW, snow);
}
