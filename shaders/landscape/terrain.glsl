// A terrain's pixels. Slopes, shadows, shores and contours all come from textures, so they stay at full resolution
// however coarse the mesh is.

uniform sampler2D heights;
uniform sampler2D slopes;
uniform mat3 slopeToWorld;
uniform vec3 boxMax;
uniform vec3 detailScale;
uniform float waterLevel;
uniform float occlusion;
uniform float contourInterval;
uniform vec4 drapeBounds;  // the part of the terrain that the drape covers

#include "parallax.glsl"
#ifdef LIGHT_MAP
#include "shadow.glsl"
#endif
#ifdef COLOR_LANDSCAPE
#include "cover.glsl"
#endif

float exactHeight() {
  ivec2 cell = ivec2(clamp(vLocal.xz, vec2(0.0), boxMax.xz - 1.0));
  vec2 within = vLocal.xz - vec2(cell);
  float north = texelFetch(heights, cell, 0).r;
  float south = texelFetch(heights, cell + ivec2(0, 1), 0).r;
  // Written as differences, so that level ground gives exactly its height, and water level with it cannot flicker.
  north += (texelFetch(heights, cell + ivec2(1, 0), 0).r - north) * within.x;
  south += (texelFetch(heights, cell + ivec2(1, 1), 0).r - south) * within.x;
  return north + (south - north) * within.y;
}

// How much of a pixel is inked. Lines fade out where they would crowd together.
float contour(float height, float interval, float width) {
  float lines = height / interval;
  float perPixel = max(length(vec2(dFdx(lines), dFdy(lines))), 1e-6);
  float pixels = abs(fract(lines + 0.5) - 0.5) / perPixel;
  return clamp(0.5 * width * pixelScale + 0.5 - pixels, 0.0, 1.0) * ease(0.45, 0.15, perPixel) * step(2e-6, perPixel);
}

struct Ground {
  vec3 color;
  vec3 normal;
  float wet;  // how much of the pixel is water
  vec3 water;
};

// Also sets sunShare and skyShare.
Ground groundHere() {
  Ground ground = Ground(vec3(1.0), vec3(0.0), 0.0, vec3(0.0));
  vec2 uv = (groundSeenThrough(vLocal) + 0.5) / (boxMax.xz + 1.0);
  vec2 lean = texture(slopes, uv, -0.75).rg * (255.0 / 127.0) - 128.0 / 127.0;
  vec2 tilt = lean * inversesqrt(max(1.0 - dot(lean, lean), 0.002));
#if defined(WATER) || defined(CONTOURS)
  float height = exactHeight();
#else
  float height = vLocal.y;
#endif
  float altitude = (height - waterLevel) / max(boxMax.y - waterLevel, 1e-30);

  vec2 light = vec2(0.0);
#ifdef LIGHT_MAP
  light = texture(lightMap, uv).rg;
  skyShare = max(1.0 - 1.5 * occlusion * light.g, 0.1);
#endif
#ifdef SHADOWS
  sunShare = sunAbove(light.r);
#endif
  vec2 trueTilt = tilt;
#if defined(COLOR_LANDSCAPE)
  ground.color = landscape(vLocal * detailScale, altitude, light.g, tilt);
#elif defined(COLOR_RAMP)
  ground.color = asLight(ramped(vHeight));
#endif
#ifdef TEXTURE_DRAPE
  vec2 inDrape = (clamp(vUv, 0.0, 1.0) - drapeBounds.xy) / (drapeBounds.zw - drapeBounds.xy);
  vec4 drape = texture(picture, vec2(inDrape.x, 1.0 - inDrape.y));
  if (any(greaterThan(abs(inDrape - 0.5), vec2(0.50001)))) drape.a = 0.0;
  ground.color = mix(ground.color, asLight(drape.rgb), drape.a);
  tilt = mix(tilt, trueTilt, drape.a);
#endif
#ifdef CONTOURS
  float ink = max(0.5 * contour(height, contourInterval, 0.9), 0.8 * contour(height, 5.0 * contourInterval, 1.5));
  ground.color *= mix(vec3(1.0), asLight(vec3(0.5, 0.33, 0.2)), ink);
#endif

#ifdef WATER
  ground.wet = 1.0 - ease(0.0, max(fwidth(altitude), 1e-5), altitude - 1e-5);
  // Where the data has no sea bed, water is shallow where land hides some of its sky. The border matches the open sea.
  vec2 inside = min(uv, 1.0 - uv);
  float shallow = exp(40.0 * min(altitude, 0.0)) * ease(0.012, 0.09, light.g + 0.5 * length(tilt));
  ground.water = mix(DEEPS, SHALLOWS, 0.9 * shallow * ease(0.0, 0.03, min(inside.x, inside.y)));
  sunShare = mix(sunShare, 1.0, max(ease(0.0, -0.02, altitude), ground.wet * ease(0.03, 0.0, min(inside.x, inside.y))));
#endif
  ground.normal = normalize(slopeToWorld * vec3(tilt.x, 1.0, tilt.y));
  return ground;
}

// The floor of cloud laps over the border, so the data ends unseen.
#ifdef MIST
uniform float mist;

vec3 misted(vec3 light) {
  vec2 fromEdges = min(vLocal.xz, boxMax.xz - vLocal.xz) * detailScale.xz / mist;
  float inside = 3.0 - length(max(3.0 - fromEdges, 0.0));
  if (inside >= 3.0) return light;
  float altitude = clamp((vLocal.y - waterLevel) / max(boxMax.y - waterLevel, 1e-30), 0.0, 1.0);
  float ragged = ease(0.15, 0.9, textureLod(noise, vLocal.xz * detailScale.xz * 1.1, 0.0).x);
  // High ground stands clear, and so does the top of the wall beneath it, as a cliff.
  float clear = ease(0.0, 1.1, max(inside, 0.0) + 5.0 * max(altitude - 0.3, 0.0) - 1.9 * ragged);
  return mix(cloudFloor(normalize(vPosition - eye)), light, clear);
}
#endif

// A cut through the ground: a dark rim of soil over beds of rock.
#ifdef WALL
vec3 wallColor() {
  vec3 at = vLocal * detailScale;
  float beds = noiseAt(vec2(0.25 * (at.x + at.z), 4.0 * at.y)).w;
  float cracks = noiseAt(vec2(5.0 * (at.x + at.z), at.y)).x;
  float soil = ease(0.005, 0.0, vBelowRim * detailScale.y + 0.003 * cracks);
  return asLight(vec3(0.43, 0.4, 0.37)) * (1.0 + 0.3 * beds + 0.25 * cracks) * (1.0 - 0.55 * soil);
}
#endif
