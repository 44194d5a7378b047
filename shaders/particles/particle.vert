// Four vertices for each particle. Where it is follows from its number and its age, in closed form.

#include "view.glsl"

// The emitter. Its kind's values are described in render/particles/kinds.ts.
uniform vec3 origin;
uniform mat3 axes;
uniform float emitterScale;
uniform vec3 area;
uniform vec3 wind;
uniform vec3 baseColor;
uniform int seed;
uniform int firstParticle;
uniform vec2 ages;  // the first particle's, and how much younger each next one is
uniform float lifetime;
uniform float birthRadius;
uniform vec2 speed;
uniform float lift;
uniform float drag;
uniform float turbulence;
uniform vec2 radii;
uniform float opacity;
uniform vec2 fade;

uniform vec3 viewCentre;
uniform float pixelSize;  // where clip-space w is 1

out vec3 vPosition;
out vec4 vColor;
out vec4 vUv;  // across the quad from -1 to 1, and in the noise
out vec2 vLife;  // from 0 to 1, and the height above the emitter in radii

#if defined(OVER_TERRAIN) && defined(SUN_SHADOWS)
#define RECEIVE_TERRAIN_SHADOW
#include "shadow.glsl"
#endif
#if defined(MESH_SHADOWS) && defined(SUN_SHADOWS)
#include "shadow-map.glsl"
#endif

const float TAU = 6.2831853;
uint randomState;

// The PCG hash (Jarzynski and Olano 2020).
uint pcg(uint value) {
  value = value * 747796405u + 2891336453u;
  value = ((value >> ((value >> 28u) + 4u)) ^ value) * 277803737u;
  return (value >> 22u) ^ value;
}

vec3 random3() {
  randomState = pcg(randomState);
  return (vec3(uvec3(randomState, randomState >> 10u, randomState >> 20u) & 1023u) + 0.5) / 1024.0;
}

vec3 startVelocity() {
  vec3 r = random3();
  vec2 around = vec2(cos(TAU * r.x), sin(TAU * r.x));
  if (speed.y > 0.0) return vec3(around * (speed.x * sqrt(r.y)), speed.y * (0.2 + 0.8 * r.z) * (1.0 - 0.4 * r.y)).xzy;
  float y = 2.0 * r.z - 1.0;
  return vec3(around * sqrt(1.0 - y * y), y).xzy * (speed.x * sqrt(r.y));
}

// Light scatters through a particle, so its far side is dimmer but never dark.
vec3 incidentLight(vec3 position, vec3 normal) {
  float sun = 1.0;
#ifdef RECEIVE_TERRAIN_SHADOW
  sun *= terrainShadow(position);
#endif
#if defined(MESH_SHADOWS) && defined(SUN_SHADOWS)
  sun *= meshShadow(position, vec3(0.0));
#endif
  vec3 light = ambient;
  for (int i = 0; i < int(lightCounts.y); i++) {
    vec3 toLight = lightVector[i].xyz;
    float strength = i == 0 ? sun : 1.0;
    if (i >= int(lightCounts.x)) {
      toLight -= position;
      strength /= 1.0 + dot(toLight, toLight) * lightColor[i].a;
    }
    light += lightColor[i].rgb * (strength * (0.45 + 0.35 * dot(normal, normalizeOrZero(toLight))));
  }
  return light;
}

void main() {
  int index = gl_VertexID >> 2;
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0;
  randomState = pcg(uint(seed)) + uint(firstParticle + index);
  vec3 own = random3();
  vec3 phase = random3();
  float age = max(ages.x - ages.y * float(index), 0.0);
  float life = min(age / (lifetime * (0.7 + 0.3 * own.x)), 1.0);

  // Linear drag takes the velocity exponentially toward the terminal one.
  vec3 terminal = wind + vec3(0.0, emitterScale * lift * (0.8 + 0.4 * own.y) / drag, 0.0);
  vec3 excess = axes * startVelocity() - terminal;
  float decay = exp(-drag * age);
  vec3 birth = (random3() - 0.5) * area;
  vec3 inDisc = random3();
#ifndef AROUND_EYE
  birth.xz += birthRadius * sqrt(inDisc.y) * vec2(cos(TAU * inDisc.x), sin(TAU * inDisc.x));
#endif
#ifdef FLAME
  birth.xz *= 1.0 - 0.75 * life * float(area == vec3(0.0));  // flames lean in toward their tip
#endif
  vec3 wander = sin(TAU * (phase + life * (0.6 + phase.zxy))) * (turbulence * emitterScale * sqrt(life));
  vec3 centre = origin + axes * birth + terminal * age + excess * ((1.0 - decay) / drag) + wander * vec3(1.0, 0.4, 1.0);

  float radius = mix(radii.x, radii.y, pow(life + 1e-6, 0.7)) * (0.7 + 0.6 * own.z);
  float alpha = opacity * smoothstep(0.0, fade.x, life) * (1.0 - smoothstep(fade.y, 1.0, life));
#ifdef AROUND_EYE
  // One cube of flakes tiles the world, and each is drawn in the copy nearest the camera.
  float side = 2.0 * birthRadius * emitterScale;
  vec3 cubeCentre = viewCentre - cameraBack * (0.3 * side * perspective);
  vec3 inCube = fract((centre - cubeCentre) / side + inDisc) - 0.5;
  centre = cubeCentre + inCube * side;
  inCube = abs(inCube);
  alpha *= 1.0 - smoothstep(0.38, 0.5, max(inCube.x, max(inCube.y, inCube.z)));
#endif

  // One that would fill the view fades away. One smaller than a pixel is drawn larger and fainter, or it would flicker.
  float depth = (viewProjection * vec4(centre, 1.0)).w;
  if (perspective > 0.0) alpha *= smoothstep(1.0, 3.0, depth / max(radius, 0.2 * emitterScale));
  float drawnRadius = max(radius, 1.2 * pixelSize * abs(depth));
  alpha *= pow(radius / drawnRadius, 1.5);

  vec2 offset = corner * drawnRadius;
#if defined(STREAK)
  const float SHUTTER = 0.016;
  vec2 blur = ((terminal + excess * decay) * mat3(cameraRight, cameraUp, cameraBack)).xy * SHUTTER;
  vec2 along = normalize(blur + 1e-12);
  offset = vec2(along.y, -along.x) * offset.x + along * offset.y + blur * corner.y;
#elif defined(FLAME)
  offset.y = offset.y * 1.5 + 0.7 * drawnRadius * float(speed.y > 0.0);
#endif
  vec3 outward = cameraRight * offset.x + cameraUp * offset.y;
  vPosition = centre + outward;
  // Drawn at the front of its sphere, so that it cuts less into what it stands on.
  gl_Position = viewProjection * vec4(vPosition + towardEye(vPosition) * (0.8 * radius), 1.0);
  // The depth range is fitted to meshes, and particles may lie outside it.
  gl_Position.z = clamp(gl_Position.z, -0.999999 * abs(gl_Position.w), 0.999999 * abs(gl_Position.w));
  if (alpha < 0.002) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);

#ifdef EMISSIVE
  vColor = vec4(baseColor, alpha);
#else
  vec3 light = incidentLight(centre + vec3(0.0, radius, 0.0), outward / drawnRadius + 0.4 * cameraBack);
  vColor = vec4(decodeColor(baseColor) * light * (0.85 + 0.3 * own.y), alpha);
#endif
#ifdef FLAME
  vUv = vec4(corner, corner * vec2(0.2, 0.15) + phase.xy - vec2(0.0, 0.35 * life));
#else
  float spin = TAU * phase.z + (own.x - 0.5) * 2.5 * life;
  vUv = vec4(corner, mat2(cos(spin), sin(spin), -sin(spin), cos(spin)) * corner * 0.2 + phase.xy + 0.1 * life);
#endif
  vLife = vec2(life, (vPosition.y - origin.y + 0.5 * area.y * emitterScale) / drawnRadius);
}
