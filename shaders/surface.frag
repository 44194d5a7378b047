// Every surface's fragment shader: colour, shade, texture, and then the air in front of it.

#include "view.glsl"
#define VARYING in
#include "varyings.glsl"
#include "lighting.glsl"
#include "colormaps.glsl"
#if defined(ATMOSPHERE) || defined(TERRAIN)
#include "noise.glsl"
#include "palette.glsl"
#endif
#ifdef ATMOSPHERE
#include "atmosphere.glsl"
#endif
uniform sampler2D picture;
#ifdef TERRAIN
#include "terrain.glsl"
#endif
#ifdef SHADE_MIRROR
#include "sky.glsl"
#endif

#ifndef INSTANCED
uniform vec4 tint;
#endif
uniform float glow;
uniform vec3 slopeScale;  // from the geometry's units to true ones, with the height factor in y

#ifndef PIXEL_POSITION
const vec3 vPosition = vec3(0.0);  // no light here depends on it
#endif

#ifdef PROBE
uniform float batch;
layout(location = 0) out uvec4 outBits[4];
#else
out vec4 outColor;
#endif

#ifdef CUSTOM_FRAGMENT
struct Surface {
  vec3 position;
  vec3 normal;
  vec2 uv;
  vec3 local;
};
uniform vec4 parameters;
#include "custom fragment"
#endif

// A triangle is flat, so how a position changes across the screen gives its normal, on the side that is seen.
vec3 faceNormal(vec3 position) {
  return normalize(cross(normalize(dFdx(position)), normalize(dFdy(position))));
}

vec3 shaded(vec3 color, vec3 normal) {
#if defined(SHADE_PHONG)
  return lit(color, vPosition, normal);
#elif defined(SHADE_GOURAUD) && defined(FACETED)
  return lit(color, vCorner, normal);
#elif defined(SHADE_GOURAUD)
  return gl_FrontFacing ? color : vBackColor;
#elif defined(SHADE_OVERHEAD)
  return color * abs(faceNormal(vLocal * slopeScale).y);
#elif defined(SHADE_MIRROR)
  return reflection(vPosition, reflect(-towardEye(vPosition), normal));
#else
  return color;
#endif
}

void main() {
#if defined(INSTANCED)
  vec4 color = vec4(vColor, vOpacity);
#elif defined(PIXEL_COLOR)
  vec4 color = vec4(vColor, tint.a);
#else
  vec4 color = vec4(asLight(tint.rgb), tint.a);
#endif
  vec3 normal = vec3(0.0, 1.0, 0.0);
#if defined(WALL)
  color.rgb = wallColor();
  normal = normalize(vWallNormal);
#elif defined(TERRAIN)
  Ground ground = groundHere();
  color.rgb *= ground.color;
  normal = ground.normal;
#elif defined(PIXEL_NORMAL)
  normal = normalize(gl_FrontFacing ? vNormal : -vNormal);
#endif
#ifdef FACETED
  normal = faceNormal(vPosition);
#endif
#ifdef IN_TERRAIN_SHADOW
  sunShare = vSunShare;
#endif

#if defined(COLOR_RAMP) && defined(PIXEL_HEIGHT) && !defined(TERRAIN)
  color.rgb *= asLight(ramped(vHeight));
#elif defined(COLOR_NORMAL)
  color.rgb = 0.5 + 0.5 * normal;
#endif
#ifdef GLOW
  color.rgb = shaded(color.rgb, normal) + glow * color.rgb;
#else
  color.rgb = shaded(color.rgb, normal);
#endif

#if (defined(TEXTURE_MODULATE) || defined(TEXTURE_REPLACE)) && !defined(WALL)
  // Pictures are stored top row first, and t = 0 is their bottom.
  vec4 texel = texture(picture, vec2(vUv.x, 1.0 - vUv.y));
#ifdef TEXTURE_MODULATE
  color *= vec4(asLight(texel.rgb), texel.a);
#else
  color = vec4(asLight(texel.rgb), color.a * texel.a);
#endif
#endif

#if defined(WATER) && defined(ATMOSPHERE)
  color.rgb = mix(color.rgb, waterLight(ground.water, vPosition, sunShare), ground.wet);
#elif defined(WATER)
  color.rgb = mix(color.rgb, shaded(ground.water, vec3(0.0, 1.0, 0.0)), ground.wet);
#endif
#ifdef CUSTOM_FRAGMENT
  color = paint(color, Surface(vPosition, normal, vUv, vLocal));
#endif
#if defined(MIST)
  color.rgb = developed(misted(throughAir(color.rgb, vPosition)));
#elif defined(ATMOSPHERE)
  color.rgb = developed(throughAir(color.rgb, vPosition));
#endif

#ifdef PROBE
  outBits[0] = floatBitsToUint(vec4(vPosition, batch));
  outBits[1] = floatBitsToUint(vec4(vLocal, vInstance));
  outBits[2] = floatBitsToUint(vec4(normal, vUv.x));
  outBits[3] = floatBitsToUint(vec4(color.rgb, vUv.y));
#else
  outColor = color;
#endif
}
