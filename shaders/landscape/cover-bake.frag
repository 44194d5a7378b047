// Ground cover from height, slope and noise. Forest, rock and snow are stored as scores that cross 0.5 at their edges,
// like distance fields, so that cover.glsl can draw those edges sharp at any magnification.

#include "view.glsl"
#include "noise.glsl"
#include "heights.glsl"

uniform sampler2D lightMap;
uniform float snowOffset;
uniform float forestDensity;
uniform float ruggedness;
uniform float fieldsAcross;

in vec4 vCorner;
in mat4 vColors;
in vec2 vTrees;
layout(location = 0) out vec4 outColor;  // the square root of open ground's albedo, and the forest score
layout(location = 1) out vec4 outShape;  // bumps, the rock score and the snow score

// A patchwork of crops: a tint for each cell of a brick pattern.
vec3 fieldTint(vec2 at) {
  at.x = at.x * 0.7 + 0.37 * floor(at.y);
  vec4 random = texelFetch(noiseMap, ivec2(floor(at)) * ivec2(37, 59) & 255, 0) * 2.0 - 1.0;
  return 1.0 + 0.45 * random.w + vec3(0.6, 0.2, 0.4) * random.y;
}

void main() {
  vec2 uv = vCorner.xy, lattice = uv * (boxMax.xz + 1.0) - 0.5;
  float forestLine = vColors[0].a, treeLine = vColors[1].a, snowLine = vColors[2].a - snowOffset;
  float groundHeight = bilinearHeight(cellAt(lattice));
  float altitude = altitudeOf(groundHeight);
  vec3 point = vec3(lattice.x, groundHeight, lattice.y) * detailScale;
  vec2 slope = slopeOf(texture(normalMap, uv).rg);

  vec4 coarse = sampleNoiseMap(point.xz * 2.7);
  vec4 medium = sampleNoiseMap(OCTAVE_ROTATION * point.xz * 11.0);
  float steep = length(slope), sloping = min(1.5 * steep, 1.0);
  // An even slope hides sky too. Occlusion beyond that marks concave ground, where water, trees and snow gather.
  float concave = clamp(5.0 * (texture(lightMap, uv).g - 0.27 * steep / (1.0 + 0.5 * steep)) - 0.2, -0.5, 0.8);

  // Biplanar noise, stretched down the fall line, makes gullies and ribs.
  vec2 weights = slope * slope / (dot(slope, slope) + 1e-4);
  vec4 eastWest = weights.x * sampleNoiseMap(vec2(point.z, 0.45 * point.y) * 7.0 + 0.008 * medium.x);
  vec4 northSouth = weights.y * sampleNoiseMap(vec2(point.x, 0.45 * point.y) * 7.0 + 0.008 * medium.x + 0.5);
  vec2 ribs = vec2(northSouth.y, eastWest.y) * sloping;
  float streak = (eastWest.w + northSouth.w) * sloping;

  float height = altitude + 0.04 * coarse.x + 0.02 * medium.x;
  float cliff = steep * ruggedness + 0.15 * medium.x + 0.2 * streak + 0.2 * medium.w - 0.2 * concave;
  float alpine = smoothRamp(treeLine - 0.05, treeLine + 0.1, height);
  float rock = cliff + mix(vColors[3].a, 1.0, alpine) - 1.25;
  float forest = smoothRamp(forestLine - 0.08, forestLine + 0.14, height + 0.2 * sloping + 0.08 * concave);
  float level = 1.0 - min(7.0 * steep * ruggedness, 1.0);
  forest = max(forest * (1.0 - 0.45 * level), vTrees.y * (1.0 + 0.95 * coarse.x));
  forest *= max(0.6 + forestDensity + vTrees.x, 0.0) * smoothRamp(treeLine + 0.07, treeLine - 0.1, height - 0.1 * concave + 0.03 * streak);
  forest += 0.22 * coarse.w + 0.2 * (medium.w + concave) - 0.1 * min(slope.y, 2.0) * min(4.0 * forest, 1.0) - 0.975;
  // North faces keep their snow, and cliffs shed it.
  float snow = height + 0.09 * concave - 0.04 * slope.y + 0.07 * streak + 0.06 * medium.w;
  snow = (snow - 0.14 * smoothRamp(0.6, 1.6, cliff) - snowLine) / 0.03;
  // Far above the snow line, ice clings to steeper faces.
  snow = min(snow, (1.625 + clamp(0.03 * snow - 0.3, 0.0, 0.35) - cliff - 0.7 * streak) / 0.25);

  float grass = smoothRamp(-0.25, 0.5, height + 0.3 * (concave + coarse.x) + 0.6 * min(steep, 0.3) + 0.16 * medium.x);
  float upland = smoothRamp(treeLine - 0.15, treeLine + 0.02, height - 0.1 * concave);
  float farmed = vCorner.z * smoothRamp(0.3, 0.1, steep * ruggedness) * (1.0 - upland);
  vec3 color = mix(mix(vColors[0].rgb, vColors[1].rgb, grass), vColors[2].rgb, upland);
  color *= mix(vec3(1.0), fieldTint(OCTAVE_ROTATION * (point.xz + 0.004 * coarse.x) * fieldsAcross), farmed);
  float bands = vCorner.w * sloping * textureLod(noiseMap, vec2(0.45 * altitude + 0.004 * coarse.x, 0.3), 0.0).w - 0.5 * vCorner.w * sloping;
  float rockShade = 1.0 + 0.45 * (eastWest.x + northSouth.x) + 0.4 * streak + 0.3 * medium.w;
  float rocky = smoothRamp(-0.1, 0.2, rock);
  color = mix(color, vColors[3].rgb * rockShade, rocky) * (1.0 + 0.14 * medium.w) * (1.0 + vec3(1.3, 1.7, 2.0) * bands);

  float bumpiness = mix(mix(0.03 + 0.3 * sloping, 0.75, rocky), 0.36, smoothRamp(-0.5, 0.5, snow)) * (0.7 + 0.6 * min(steep, 2.0));
  vec2 bumps = ruggedness * bumpiness * (0.75 * medium.yz * OCTAVE_ROTATION + 0.9 * ribs);
  outColor = vec4(sqrt(max(color, 0.0)), 0.5 + 0.5 * forest);
  outShape = 0.5 + vec4(0.25 * bumps, 0.4 * rock, 0.1 * snow);
}
