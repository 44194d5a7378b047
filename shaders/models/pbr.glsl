// glTF's metallic-roughness shading, in linear light. A light of 1 gives a white surface that faces it a radiance of 1.

uniform vec2 metallicRoughness;
uniform vec3 lightRadiance[9];
uniform vec3 emissiveFactor;
uniform float normalScale;
uniform float occlusionStrength;
uniform sampler2D metallicRoughnessMap;
uniform sampler2D normalMap;
uniform sampler2D occlusionMap;
uniform sampler2D emissiveMap;

#define SAMPLE_MAP(map, uv) texture(map, vec2(uv.x, 1.0 - uv.y))

#ifdef NORMAL_UV
vec3 mappedNormal(vec3 normal) {
  vec3 bump = (SAMPLE_MAP(normalMap, NORMAL_UV).xyz * 2.0 - 1.0) * vec3(normalScale, normalScale, 1.0);
  float facing = gl_FrontFacing ? 1.0 : -1.0;
#ifdef TANGENTS
  vec3 tangent = normalizeOrZero(vTangent.xyz);
  vec3 bitangent = facing * vTangent.w * cross(normal, tangent);
#else
  // The directions in which s and t rise, from how they and the position change across the screen.
  vec2 across = dFdx(NORMAL_UV), up = dFdy(NORMAL_UV);
  mat2x3 duals = mat2x3(cross(dFdy(vPosition), normal), cross(normal, dFdx(vPosition)));
  vec3 tangent = normalizeOrZero(duals * vec2(across.x, up.x));
  vec3 bitangent = normalizeOrZero(duals * vec2(across.y, up.y));
#endif
  return normalizeOrZero(facing * (bump.x * tangent + bump.y * bitangent) + bump.z * normal);
}
#endif

// The sky's light, as a matt surface with that normal reflects it, and as one of that roughness does along a ray.
#if defined(ATMOSPHERE)
#define environmentDiffuse ambientToward

vec3 environmentSpecular(vec3 ray, float roughness) {
  float blur = 0.02 + roughness * roughness;
  vec3 ground = vec3(0.3, 0.25, 0.18) * (ambient + SUN_COLOR * max(SUN_DIRECTION.y, 0.0));
  return mix(mix(ground, skyRadiance(ray), smoothstep(-blur, blur, ray.y)), ambientToward(ray), roughness);
}
#elif defined(ENVIRONMENT_MAP)
#include "environment.glsl"
#define environmentSpecular sampleEnvironment

vec3 environmentDiffuse(vec3 normal) {
#ifdef VERTEX_IRRADIANCE
  return gl_FrontFacing ? vIrradiance : vBackIrradiance;
#else
  return sampleEnvironment(normal, 1.0);
#endif
}
#else
uniform vec3 ambientRadiance;
#define environmentSpecular(ray, roughness) ambientRadiance
#define environmentDiffuse(normal) ambientRadiance
#endif

struct Microfacets {
  vec3 normal;
  vec3 view;
  float nDotV;
  float alpha;  // the roughness, squared
  vec3 diffuse;
  vec3 reflectance;  // at normal incidence
};

// Lambert's diffuse, plus GGX with Hammon's fit to Smith's shadowing and Schlick's Fresnel.
vec3 reflectedLight(int i, Microfacets at) {
  vec3 toLight;
  vec3 light = incidentLight(i, lightRadiance[i], vPosition, toLight);
  float nDotL = max(dot(at.normal, toLight), 0.0);
  // The half vector's products follow from this one, with no vector to normalize.
  float lDotV = dot(toLight, at.view);
  float scale = inversesqrt(max(2.0 + 2.0 * lDotV, 1e-6));
  float nDotH = min((nDotL + at.nDotV) * scale, 1.0);
  float grazing = 1.0 - scale * (1.0 + lDotV);
  float spread = 1.0 + nDotH * nDotH * (at.alpha * at.alpha - 1.0);
  float shadowing = mix(2.0 * nDotL * at.nDotV, nDotL + at.nDotV, at.alpha);
  float highlight = 0.5 * at.alpha * at.alpha / (spread * spread * shadowing);
  float fresnel = grazing * grazing * (grazing * grazing) * grazing;
  return light * nDotL * (at.diffuse + highlight * mix(at.reflectance, vec3(1.0), fresnel));
}

// The share of the sky that is mirrored, by Karis's fit to the split sum, with what scatters again between facets.
vec3 environmentReflectance(vec3 reflectance, float roughness, float nDotV) {
  vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
  vec2 terms = vec2(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * nDotV)) * fit.x + fit.y) + fit.zw;
  return (reflectance * terms.x + terms.y) * (1.0 + reflectance * (1.0 / (terms.x + terms.y) - 1.0));
}

vec3 shadeFragment(vec3 color, vec3 normal) {
#ifdef UNLIT
  return color;
#else
  float metallic = metallicRoughness.x, roughness = metallicRoughness.y;
#ifdef MATT
  metallic = 0.0;
#endif
#ifdef METALLIC_ROUGHNESS_UV
  vec4 factors = SAMPLE_MAP(metallicRoughnessMap, METALLIC_ROUGHNESS_UV);
  metallic *= factors.b;
  roughness *= factors.g;
#endif
  // A highlight or a reflection that is finer than a pixel would flicker, so curvature roughens a surface.
  vec3 curvature = max(abs(dFdx(normal)), abs(dFdy(normal)));
  roughness = min(max(roughness, 0.05) + max(curvature.x, max(curvature.y, curvature.z)), 1.0);
#ifdef NORMAL_UV
  normal = mappedNormal(normal);
#endif
  vec3 view = towardEye(vPosition);
  float nDotV = dot(normal, view);
  Microfacets at = Microfacets(normal, view, max(nDotV, 1e-3), roughness * roughness, color * (1.0 - metallic),
    mix(vec3(0.04), color, metallic));

  vec3 irradiance = environmentDiffuse(normal);
  // Rough paint mirrors so little, and so widely, that the diffuse light serves for it.
  vec3 reflection = irradiance;
#ifndef MATT
  float sharpness = 1.0 - smoothstep(0.45, 0.75, roughness) * (1.0 - metallic);
  if (sharpness > 0.0) {
    // A rough surface's reflection leans from the mirror direction toward its normal.
    vec3 ray = mix(2.0 * nDotV * normal - view, normal, at.alpha * at.alpha);
    reflection = mix(irradiance, environmentSpecular(ray, roughness), sharpness);
  }
#endif
  vec3 radiance = mix(at.diffuse * irradiance, reflection, environmentReflectance(at.reflectance, roughness, at.nDotV));
#ifdef OCCLUSION_UV
  radiance *= mix(1.0, SAMPLE_MAP(occlusionMap, OCCLUSION_UV).r, occlusionStrength);
#endif
#define REFLECT_LIGHT(i) radiance += reflectedLight(i, at);
  FOR_EACH_LIGHT(REFLECT_LIGHT)
#if defined(EMISSIVE_UV)
  radiance += emissiveFactor * decodeColor(SAMPLE_MAP(emissiveMap, EMISSIVE_UV).rgb);
#elif defined(EMISSIVE)
  radiance += emissiveFactor;
#endif
  return radiance;
#endif
}

#ifndef ATMOSPHERE
// Khronos's PBR Neutral curve, which leaves authored colours alone until they near white, then sRGB.
vec3 toneMapToSrgb(vec3 color) {
#ifndef UNLIT
  float darkest = min(min(color.r, color.g), min(color.b, 0.08));
  color -= darkest - 6.25 * darkest * darkest;
  float peak = max(max(color.r, color.g), max(color.b, 0.76));
  float compressed = 1.0 - 0.0576 / (peak - 0.52);
  color = mix(vec3(compressed), color * (compressed / peak), 1.0 / (0.15 * (peak - compressed) + 1.0));
#endif
  // A fit to the power in sRGB, good to a quarter of a level. Square roots cost far less in software.
  vec3 second = sqrt(color), fourth = sqrt(second), eighth = sqrt(fourth);
  vec3 curve = 0.662002687 * second + 0.68412206 * fourth - 0.323583601 * eighth - 0.022541147 * color;
  return mix(12.92 * color, curve, greaterThan(color, vec3(0.0031308)));
}
#endif
