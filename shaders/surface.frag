// Every surface's fragment shader: base colour, the material's shading, texture, then aerial perspective.

#include "view.glsl"
#ifdef DEFERRED
#define VARYING
#else
#define VARYING in
#endif
#include "varyings.glsl"
#include "lighting.glsl"
#include "colormaps.glsl"

#ifndef INSTANCED
uniform vec4 tint;
#endif
uniform sampler2D baseColorMap;
uniform float glow;
uniform vec4 parameters;

#ifndef HAS_POSITION
const vec3 vPosition = vec3(0.0);  // directional diffuse light does not depend on it
#endif

#ifdef PICKING
uniform float pickId;
layout(location = 0) out uvec4 outBits[4];
#else
out vec4 outColor;
#endif

#ifdef TERRAIN
vec4 sampleDrape(vec2 uv);
#endif

// Pictures are stored top row first, while t = 0 is their bottom.
vec4 sampleBaseColor(vec2 uv) {
#ifdef TERRAIN
  vec4 texel = sampleDrape(vec2(uv.x, 1.0 - uv.y));
#else
  vec4 texel = texture(baseColorMap, vec2(uv.x, 1.0 - uv.y));
#endif
#ifdef PREMULTIPLIED
  texel.rgb /= max(texel.a, 1e-4);
#endif
  return vec4(decodeColor(texel.rgb), texel.a);
}

// The triangle's normal, on the side that is seen. Dividing by the distance keeps it in range at any scale.
vec3 faceNormal(vec3 position) {
  return normalizeOrZero(cross(dFdx(position) * gl_FragCoord.w, dFdy(position) * gl_FragCoord.w));
}

#if defined(ATMOSPHERE) || defined(TERRAIN)
#include "noise.glsl"
#include "palette.glsl"
#endif
#ifdef ATMOSPHERE
#include "atmosphere.glsl"
#endif
#ifdef TERRAIN
#include "terrain.glsl"
#endif
#ifdef RECEIVE_MESH_SHADOW
#include "shadow-map.glsl"
#endif
#ifdef MODEL
#include "primitive-fragment.glsl"
#endif
#include "material fragment"

#ifdef CUSTOM_FRAGMENT
struct Surface {
  vec3 position;
  vec3 normal;
  vec2 uv;
  vec3 local;
};
#include "custom fragment"
#endif

void main() {
#ifdef DEFERRED
  DeferredPixel pixel = reconstructVaryings();
#endif
#ifdef ALPHA_MASK
  float coverage = sampleBaseColor(vUv).a;
  coverage = min((coverage - 0.45) / max(fwidth(coverage), 1e-4) + 0.5, 1.0);
#ifdef DEPTH_ONLY
  if (coverage < 0.5) discard;
  return;
#endif
#endif
#if defined(INSTANCED)
  vec4 color = vec4(vColor, vOpacity);
#elif defined(HAS_COLOR)
  vec4 color = vec4(vColor, tint.a);
#else
  vec4 color = tint;
#endif
  float opacity = color.a;
#if (defined(TEXTURE_MODULATE) || defined(TEXTURE_REPLACE)) && !defined(WALL)
  vec4 texel = sampleBaseColor(vUv);
#else
  vec4 texel = vec4(1.0);
#endif
#ifdef MODEL
  texel.a = primitiveAlpha(texel.a);
#ifdef DEPTH_ONLY
  return;
#endif
#endif
  vec3 normal = vec3(0.0, 1.0, 0.0);
#if defined(WALL)
  color.rgb = wallColor();
  normal = normalizeOrZero(vWallNormal);
#elif defined(TERRAIN)
  TerrainSample ground = sampleTerrain();
  color.rgb *= ground.color;
  normal = ground.normal;
#elif defined(HAS_NORMAL)
  normal = normalizeOrZero(gl_FrontFacing ? vNormal : -vNormal);
#endif
#ifdef FACETED
  normal = faceNormal(vPosition);
#endif
#ifdef RECEIVE_TERRAIN_SHADOW
  sunVisibility = vSunVisibility;
#endif
#ifdef RECEIVE_MESH_SHADOW
  if (sunVisibility > 0.0) sunVisibility *= meshShadow(vPosition, normal);
#endif

#if defined(HAS_HEIGHT) && !defined(TERRAIN)
  color.rgb *= sampleRampMap(vHeight);
#elif defined(COLOR_NORMAL)
  color.rgb = 0.5 + 0.5 * normal;
#endif
#ifdef LINEAR
  color.rgb *= texel.rgb;
  texel.rgb = vec3(1.0);
#endif
#ifdef GLOW
  color.rgb = shadeFragment(color.rgb, normal) + glow * color.rgb;
#else
  color.rgb = shadeFragment(color.rgb, normal);
#endif

#if defined(TEXTURE_MODULATE) && !defined(WALL)
  color *= texel;
#elif defined(TEXTURE_REPLACE) && !defined(WALL)
  color = texel * vec4(1.0, 1.0, 1.0, color.a);
#elif defined(MODEL_BLEND)
  color.a *= texel.a;
#endif

#if defined(WATER) && defined(ATMOSPHERE)
  vec3 water = waterRadiance(ground.waterColor, vPosition, sunVisibility, noiseLod(vPosition.xz / sceneSize));
  color.rgb = mix(color.rgb, water, ground.waterCoverage);
#elif defined(WATER)
  color.rgb = mix(color.rgb, shadeFragment(ground.waterColor, vec3(0.0, 1.0, 0.0)), ground.waterCoverage);
#endif
#ifdef CUSTOM_FRAGMENT
  color = paint(color, Surface(vPosition, normal, vUv, vLocal));
#endif
#ifdef ATMOSPHERE
  color.rgb = aerialPerspective(color.rgb, vPosition);
#if defined(MIST) && !defined(DEFERRED)
  color.rgb = edgeMist(color.rgb);
#endif
#endif
#if defined(ATMOSPHERE) || defined(LINEAR)
  color.rgb = toneMapToSrgb(color.rgb);
#endif

#ifdef ALPHA_MASK
  if (coverage <= 0.0) discard;
  color.a = coverage * opacity;
#endif
#ifdef PICKING
  outBits[0] = floatBitsToUint(vec4(vPosition, pickId));
  outBits[1] = floatBitsToUint(vec4(vLocal, round(vInstance)));
  outBits[2] = floatBitsToUint(vec4(normal, vUv.x));
  outBits[3] = floatBitsToUint(vec4(color.rgb, vUv.y));
#elif defined(DEFERRED)
  outColor = deferredOutput(pixel, color.rgb);
#else
  outColor = color;
#endif
}
