// Ground cover from height and slope: grass, forest, rock and snow, with detail finer than the data.

uniform vec4 cover;  // where forest starts and ends, where snow starts, and how much is wooded

// `altitude` runs from 0 to 1, `hidden` is the share of sky that the ground hides, and `tilt` is the ground's normal
// over its y, 1 long on a steep slope. Roughens `tilt`, and returns the colour.
vec3 landscape(vec3 at, float altitude, float hidden, inout vec2 tilt) {
  vec4 broad = noiseAt(at.xz * 2.7);
  vec4 middle = noiseAt(TWIST * at.xz * 11.0);
  vec4 fine = noiseAt(at.zx * 53.0 + 4.0 * at.y);
  // Close up, a still finer layer takes over from it. It has blurred to nothing before the branch ends.
  float finestLevel = log2(length(fwidth(at)) * 256.0 * 331.0) - 1.5;
  if (finestLevel < 4.0) fine += (textureLod(noise, TWIST * at.xz * 331.0 + 90.0 * at.y, finestLevel) * 2.0 - 1.0) * min(0.3 * (4.0 - finestLevel), 0.8);
  float steep = length(tilt);
  float sloping = min(1.5 * steep, 1.0);
  // A plain slope hides sky too. What is hidden beyond that is a hollow, where water and trees and snow gather.
  float hollow = clamp(5.0 * (hidden - 0.27 * steep / (1.0 + 0.5 * steep)) - 0.2, -0.5, 0.8);

  // Noise stretched down the fall line makes gullies and ribs.
  vec2 facing = tilt * tilt / (dot(tilt, tilt) + 1e-4);
  vec4 eastWest = noiseAt(vec2(at.z, 0.45 * at.y) * 7.0 + 0.008 * middle.x);
  vec4 northSouth = noiseAt(vec2(at.x, 0.45 * at.y) * 7.0 + 0.008 * middle.x + 0.5);
  vec2 ribs = vec2(northSouth.y * facing.y, eastWest.y * facing.x) * sloping;
  float streak = (eastWest.w * facing.x + northSouth.w * facing.y) * sloping;

  float level = altitude + 0.04 * broad.x + 0.02 * middle.x;
  float crag = steep + 0.15 * middle.x + 0.2 * streak + 0.2 * middle.w + 0.15 * fine.x - 0.2 * hollow;
  float rock = ease(1.1, 1.4, crag + ease(cover.y - 0.05, cover.y + 0.1, level));
  float woods = ease(cover.x - 0.08, cover.x + 0.14, level + 0.2 * sloping + 0.08 * hollow) * (0.55 + 0.45 * min(7.0 * steep, 1.0));
  woods = max(woods, (0.42 + 0.4 * broad.x) * step(cover.x, 0.3));  // copses on the plains, where they are not desert
  woods *= ease(cover.y + 0.07, cover.y - 0.1, level - 0.1 * hollow + 0.03 * streak);
  woods = ease(0.8, 1.15, woods * (0.6 + cover.w) + 0.22 * broad.w + 0.2 * middle.w + 0.25 * fine.w + 0.2 * hollow - 0.1 * tilt.y);
  // North faces keep their snow, and cliffs shed it.
  float drift = level + 0.09 * hollow - 0.04 * tilt.y + 0.07 * streak + 0.06 * middle.w + 0.03 * (fine.x + fine.w);
  float snow = ease(cover.z - 0.015, cover.z + 0.015, drift - 0.14 * ease(0.6, 1.6, crag));
  snow *= ease(1.75, 1.5, crag + 0.7 * streak + 0.3 * fine.w);

  vec3 color = mix(LOWLAND, GRASS, ease(-0.25, 0.5, level + 0.3 * hollow + 0.6 * min(steep, 0.3) + 0.3 * broad.x + 0.16 * middle.x));
  color = mix(color, UPLAND, ease(cover.y - 0.15, cover.y + 0.02, level - 0.1 * hollow));
  color = mix(color, FOREST * (1.0 + 0.5 * fine.w + 0.3 * broad.x), woods);
  color = mix(color, ROCK * (1.0 + 0.45 * (eastWest.x * facing.x + northSouth.x * facing.y) + 0.4 * streak + 0.35 * fine.w + 0.3 * middle.w), rock);
  color *= 1.0 + 0.14 * middle.w + 0.14 * fine.x;

  float rough = mix(mix(0.03 + 0.3 * sloping, 0.75, rock), 0.36, snow) * (0.7 + 0.6 * min(steep, 2.0));
  tilt += rough * (0.75 * middle.yz * TWIST + 0.75 * fine.zy + 0.9 * ribs) + 0.25 * woods * fine.zy;
  return mix(color, SNOW, snow);
}
