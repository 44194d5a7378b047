// A particle's shape and colour, with premultiplied alpha.

#include "view.glsl"
#ifdef ATMOSPHERE
#include "noise.glsl"
#include "palette.glsl"
#include "atmosphere.glsl"
#endif

uniform sampler2D billowMap;

in vec3 vPosition;
in vec4 vColor;
in vec4 vUv;
in vec2 vLife;
out vec4 outColor;

void main() {
  vec3 color = vColor.rgb;
  float density = max(1.0 - dot(vUv.xy, vUv.xy), 0.0);
#if defined(PUFF) || defined(FLAME)
  vec2 billows = textureLod(billowMap, vUv.zw, 0.0).rg * 2.0 - 1.0;
#endif
#if defined(PUFF)
  density = smoothstep(0.0, 1.0, density * (0.8 + 1.1 * billows.x + 0.5 * billows.y));
  color *= 1.0 + 0.35 * billows.y;
#elif defined(FLAME)
  // Noise eats into a flame as it ages, and leaves tongues.
  float fuel = density * (0.85 + 1.2 * billows.x + 0.5 * billows.y) - 0.12 - 0.3 * vLife.x;
  float heat = clamp(fuel, 0.0, 1.0) * (1.0 - 0.75 * vLife.x);
  density = smoothstep(0.0, 0.55, fuel);
#elif defined(STREAK)
  float heat = density * (1.0 - vLife.x);
  density = min(2.0 * density, 1.0);
#else
  density = smoothstep(0.0, 0.8, density);
#endif
#ifdef GROUNDED
  density *= smoothstep(0.0, 0.6, vLife.y);
#endif
  float alpha = vColor.a * density;

#ifdef EMISSIVE
  // As in a black body, the weaker channels catch up as it gets hotter.
  color = decodeColor(pow(max(color, 0.01), vec3(1.5 - 1.15 * heat)));
#ifdef ATMOSPHERE
  color *= 1.3 + 1.5 * heat;
#endif
#endif
#ifdef ATMOSPHERE
  color = toneMapToSrgb(aerialPerspective(color, vPosition));
#endif
  outColor = vec4(color, 1.0) * alpha;
#ifdef EMISSIVE
  // The hotter, the more additive. Wholly so, it would vanish against a bright sky.
  outColor.a *= 0.9 - 0.3 * heat;
#endif
}
