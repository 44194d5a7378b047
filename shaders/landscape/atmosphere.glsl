// Daylight, all in linear radiance: the sky, aerial perspective, water, and tone mapping.

uniform vec3 zenithRadiance;
uniform vec3 horizonRadiance;
uniform vec3 sunwardRadiance;
uniform float extinction;  // for each unit of distance, at the floor
uniform float scaleHeight;  // over which the air's density falls by a factor of e
uniform float floorHeight;  // of the plane of sea or cloud that surrounds the terrain
uniform float sceneSize;
uniform float exposure;

#define SUN_DIRECTION lightVector[0].xyz
#define SUN_COLOR lightColor[0].rgb

// In-scattering at infinite optical depth. Ground, floor and sky all fade to it, so the horizon has no seam.
vec3 hazeRadiance(vec3 ray) {
  float phase = 0.5 + 0.5 * dot(ray, SUN_DIRECTION);
  phase *= phase;
  return mix(horizonRadiance, sunwardRadiance, phase * phase);
}

vec3 skyRadiance(vec3 ray) {
  float up = max(ray.y, 0.0);
  // Red falls away from the horizon first, which keeps the band between orange and blue from turning grey.
  vec3 color = mix(zenithRadiance, hazeRadiance(ray), 1.0 / (1.0 + up * (vec3(7.0, 5.0, 4.0) + up * 26.0)));
  float fromSun = 1.0 - dot(ray, SUN_DIRECTION);
  return color + SUN_COLOR * (smoothRamp(0.0, 0.04, up) * 0.0016 / (0.004 + fromSun));
}

// Exponential height fog, integrated from the eye to `position`.
vec3 aerialPerspective(vec3 color, vec3 position) {
  vec3 ray = position - eye;
  float rayLength = max(length(ray), 1e-18);
  vec2 heights = max(vec2(eye.y, position.y) - floorHeight, 0.0) / scaleHeight;
  vec2 densities = exp(-heights);
  float climb = heights.y - heights.x;
  float meanDensity = abs(climb) > 0.01 ? (densities.x - densities.y) / climb : densities.x;
  float opticalDepth = rayLength * extinction * (0.09 + meanDensity);
  // Blue scatters most, so middle distances turn blue before they turn pale.
  return mix(hazeRadiance(ray / rayLength), color, exp(-opticalDepth * vec3(0.62, 0.88, 1.35)));
}

// `sun` is the sun's visibility, and `lod` is noiseLod(position.xz / sceneSize).
vec3 waterRadiance(vec3 albedo, vec3 position, float sun, float lod) {
  vec2 uv = position.xz / sceneSize;
  vec4 swell = sampleNoiseMap(OCTAVE_ROTATION * uv * vec2(2.3, 5.0), lod + log2(4.0));
  vec2 ripples = 0.025 * swell.yz + (0.07 + 0.06 * swell.x) * sampleNoiseMap(uv * vec2(31.0, 53.0), lod + log2(45.0)).yz;
  vec3 normal = normalize(vec3(ripples.x, 1.0, ripples.y));
  vec3 view = towardEye(position);
  vec3 reflected = reflect(-view, normal);
  // Distant waves are too small to draw, but still tilt toward the viewer and show higher, darker sky.
  reflected.y = abs(reflected.y) + 0.1;
  float fresnel = 0.02 + 0.6 * pow(1.0 - clamp(dot(view, normal), 0.0, 1.0), 5.0);
  float glint = pow(max(dot(normalizeOrZero(view + SUN_DIRECTION), normal), 0.0), 220.0);
  vec3 diffuse = albedo * (ambient + SUN_COLOR * (sun * max(SUN_DIRECTION.y, 0.0)));
  return mix(diffuse, skyRadiance(normalize(reflected)), fresnel) + SUN_COLOR * (sun * glint * (0.1 + 2.5 * fresnel));
}

// The one step from radiance to the screen: exposure, a filmic curve (after Narkowicz's fit to ACES), sRGB and dither.
vec3 toneMapToSrgb(vec3 radiance) {
  vec3 x = max(radiance, 0.0) * (exposure * 0.72);
  x = x * (2.51 * x + 0.11) / (x * (2.43 * x + 0.82) + 0.16);
  vec3 encoded = mix(12.92 * x, 1.055 * pow(x, vec3(1.0 / 2.4)) - 0.055, greaterThan(x, vec3(0.0031308)));
  return encoded + ditherNoise(gl_FragCoord.xy);
}
