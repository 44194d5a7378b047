// Ground cover at each pixel: the baked maps of cover-bake.frag, with the detail that is too fine to bake.
// All of it is fixed to the ground, and fades only by mipmapping, so it cannot swim.

uniform sampler2D coverColorMap;
uniform sampler2D coverShapeMap;
uniform sampler2D canopyMap;  // see render/landscape/detail-maps.ts
uniform sampler2D rockMap;
uniform vec4 coverLods;  // the mip levels, for a pixel one column wide, of the cover, the noise, the canopy and the rock
uniform vec2 detailTiles;  // how many times the canopy and the rock repeat along the longer side

// Detail has blurred to nothing by this mip level.
const float DETAIL_LEVELS = 4.0;
const float TREE_HEIGHT = 0.045;  // in canopy tiles

vec4 sampleDetail(sampler2D map, vec2 uv, float lod) {
  return textureLod(map, uv, lod) * 2.0 - 1.0;
}

// Trees stand up through layered parallax mapping: each layer of the crowns is seen shifted away from the eye.
vec4 canopyAt(vec2 uv, vec2 lean, float lod) {
  vec4 canopy = sampleDetail(canopyMap, uv, lod);
  float near = min(2.0 - lod, 1.0);
  if (near > 0.0) {
    vec4 middle = sampleDetail(canopyMap, uv + 0.33 * lean, lod), top = sampleDetail(canopyMap, uv + 0.66 * lean, lod);
    canopy = mix(canopy, middle, near * clamp(5.0 * middle.z + 0.3, 0.0, 1.0));
    canopy = mix(canopy, top, near * clamp(5.0 * top.z - 1.4, 0.0, 1.0));
  }
  return canopy;
}

struct CoverSample {
  vec3 albedo;
  vec2 bumps;  // added to the slope
  float relief;  // of the detail, from about -1 to 1
};

// `point` is in fractions of the longer side, `ray` runs from the eye in the same units, and `lod` is the base-2
// logarithm of a pixel's width in columns.
CoverSample sampleCover(vec2 uv, vec3 point, vec3 ray, vec2 slope, float lod) {
  float steep = length(slope);
  vec4 lods = coverLods + lod;
  vec4 baked = textureLod(coverColorMap, uv, lods.x);
  vec4 shape = textureLod(coverShapeMap, uv, lods.x) - 0.5;
  vec4 fine = sampleNoiseMap(point.zx * 53.0 + 4.0 * point.y, lods.y);
  float forest = 2.0 * baked.a - 1.0 + 0.25 * fine.w;
  float rock = 2.5 * shape.z + 0.15 * fine.x;
  float snow = 10.0 * shape.w + fine.x + fine.w;

  vec2 fades = clamp(0.5 * (DETAIL_LEVELS - lods.zw), 0.0, 1.0);
  vec4 canopy = vec4(0.0), crags = vec4(0.0);
  if (fades.x > 0.0 && forest > -0.45 && rock < 0.3) {
    vec2 lean = ray.xz * (-TREE_HEIGHT * inversesqrt(dot(ray, ray)));
    canopy = fades.x * canopyAt(point.xz * detailTiles.x + 0.006 * fine.x, lean, lods.z);
  }
  if (fades.y > 0.0 && (forest < 0.45 || rock > -0.3 || snow > -2.0)) {
    // Height is added along the axis nearest the fall line, which unfolds a steep face. The seams pass for fractures.
    vec2 downhill = slope + 0.3 * fine.yz;
    vec2 axis = abs(downhill.x) > abs(downhill.y) ? vec2(sign(downhill.x), 0.0) : vec2(0.0, sign(downhill.y));
    vec2 at = OCTAVE_ROTATION * (0.9 * point.xz - 0.4 * point.y * axis) * detailTiles.y;
    crags = fades.y * sampleDetail(rockMap, at, lods.w);
    crags.xy *= OCTAVE_ROTATION;
    float near = min(0.5 * (DETAIL_LEVELS - 2.4 - lods.w), 0.6);
    if (near > 0.0) crags += near * sampleDetail(rockMap, at.yx * 5.3, lods.w + 2.4).yxzw;
  }

  // Edges sharpen as the detail that breaks them up comes into view. Single trees stand out from a wood, rock breaks
  // through turf, and snow fills the cracks first.
  float shaded = fades.x * clamp(1.5 * forest + 0.4, 0.0, 0.6);  // clearings lie in the shade of the trees around them
  vec2 sharpness = 1.0 + 2.5 * fades;
  forest = clamp(0.5 + (forest + 0.3 * canopy.w + 0.25 * canopy.z) * (2.9 * sharpness.x), 0.0, 1.0);
  rock = clamp(0.5 + (rock + 0.28 * crags.z + 0.1 * crags.w) * (3.3 * sharpness.y), 0.0, 1.0);
  snow = clamp(0.5 + (snow - 1.5 * crags.z - 0.4 * crags.w) * sharpness.y, 0.0, 1.0);
  forest *= 1.0 - rock;

  vec3 albedo = mix(baked.rgb * baked.rgb, ROCK, 0.4 * rock);
  albedo *= 1.0 - shaded * (1.0 - rock) + 0.14 * fine.x + 0.3 * rock * fine.w + (0.2 + 0.3 * rock) * (crags.z + crags.w);
  vec3 foliage = 1.2 - 0.45 * min(2.0 * baked.a - 1.0, 0.7) + 0.5 * fine.w + 0.85 * canopy.z + vec3(0.7, 0.4, 0.2) * (canopy.w + 0.8 * fine.x);
  albedo = mix(mix(albedo, FOREST * max(foliage, 0.2), forest), SNOW, snow);
  forest *= 1.0 - snow;

  float sloping = min(1.5 * steep, 1.0);
  float bumpiness = mix(mix(0.06 + 0.2 * sloping, 0.75, rock), 0.08 + 0.12 * sloping, snow) * (0.7 + 0.6 * min(steep, 2.0));
  vec2 bumps = 4.0 * shape.xy + (0.6 * bumpiness + 0.2 * forest) * fine.zy + mix(1.6 * bumpiness * crags.xy, 1.5 * canopy.xy, forest);
  return CoverSample(albedo, bumps, mix(crags.z * bumpiness, canopy.z, forest));
}
