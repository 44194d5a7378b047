// Daylight: the sky's colour, the haze that fades into it, water that reflects it, and the film that records it all.

uniform vec3 airZenith;
uniform vec3 airHorizon;
uniform vec3 airSunward;
uniform float airDensity;
uniform float airThickness;
uniform float floorHeight;
uniform float stageSize;
uniform float exposure;

#define SUN_DIRECTION lightPlace[0].xyz
#define SUN_COLOR lightColor[0].rgb

// What an endless depth of air looks like. Ground, floor and sky all end in it, so the horizon has no seam.
vec3 hazeLight(vec3 ray) {
  float toward = 0.5 + 0.5 * dot(ray, SUN_DIRECTION);
  toward *= toward;
  return mix(airHorizon, airSunward, toward * toward);
}

vec3 skyLight(vec3 ray) {
  float up = max(ray.y, 0.0);
  // Red falls away from the horizon first, which keeps the band between orange and blue from turning grey.
  vec3 color = mix(airZenith, hazeLight(ray), 1.0 / (1.0 + up * (vec3(7.0, 5.0, 4.0) + up * 26.0)));
  float fromSun = 1.0 - dot(ray, SUN_DIRECTION);
  return color + SUN_COLOR * (ease(0.0, 0.04, up) * 0.0016 / (0.004 + fromSun));
}

// The air thins with height, so valleys are misty and peaks are clear.
vec3 throughAir(vec3 color, vec3 position) {
  vec3 ray = position - eye;
  float travel = length(ray);
  vec2 heights = max(vec2(eye.y, position.y) - floorHeight, 0.0) / airThickness;
  vec2 densities = exp(-heights);
  float climb = heights.y - heights.x;
  float mean = abs(climb) > 0.01 ? (densities.x - densities.y) / climb : densities.x;
  float depth = travel * airDensity * (0.09 + mean);
  // Blue scatters most, so middle distances turn blue before they turn pale.
  return mix(hazeLight(ray / travel), color, exp(-depth * vec3(0.62, 0.88, 1.35)));
}

// Where a ray from the eye meets the floor that lies round the stage.
vec3 floorAlong(vec3 ray) {
  return eye + ray * (max(eye.y - floorHeight, 1e-4 * stageSize) / max(-ray.y, 1e-5));
}

// A sea of cloud, as seen through the air.
vec3 cloudFloor(vec3 ray) {
  vec3 position = floorAlong(ray);
  vec2 at = position.xz / stageSize;
  vec4 banks = noiseAt(at * 0.23);
  vec2 billowsAt = TWIST * at * 0.8 + 0.04 * banks.xw;
  // Cloud is bright where it is thicker than it is a step toward the sun.
  float billow = noiseAt(billowsAt).x;
  float sunward = noiseAt(billowsAt + TWIST * SUN_DIRECTION.xz * 0.016).x;
  float sun = clamp(0.55 + 0.75 * (billow - sunward) + 0.3 * billow + 0.3 * banks.x, 0.0, 1.2);
  return throughAir(1.15 * ambient + SUN_COLOR * (sun * (0.16 + 0.5 * max(SUN_DIRECTION.y, 0.0))), position);
}

// `body` is the water's own colour, and `sun` is how much of the sun reaches it.
vec3 waterLight(vec3 body, vec3 position, float sun) {
  vec2 at = position.xz / stageSize;
  vec4 swell = noiseAt(TWIST * at * vec2(2.3, 5.0));
  vec2 ripples = 0.025 * swell.yz + (0.07 + 0.06 * swell.x) * noiseAt(at * vec2(31.0, 53.0)).yz;
  vec3 normal = normalize(vec3(ripples.x, 1.0, ripples.y));
  vec3 view = towardEye(position);
  vec3 mirrored = reflect(-view, normal);
  // Distant waves are too small to draw, but still tilt toward the viewer and show higher, darker sky.
  mirrored.y = abs(mirrored.y) + 0.1;
  float fresnel = 0.02 + 0.6 * pow(1.0 - clamp(dot(view, normal), 0.0, 1.0), 5.0);
  float glitter = pow(max(dot(normalize(view + SUN_DIRECTION), normal), 0.0), 220.0);
  vec3 diffuse = body * (ambient + SUN_COLOR * (sun * max(SUN_DIRECTION.y, 0.0)));
  return mix(diffuse, skyLight(normalize(mirrored)), fresnel) + SUN_COLOR * (sun * glitter * (0.1 + 2.5 * fresnel));
}

// A filmic curve (Narkowicz's fit to ACES), then the inverse of asLight, with noise against banding.
vec3 developed(vec3 light) {
  vec3 x = max(light, 0.0) * exposure * 0.72;
  vec3 color = sqrt(x * (2.51 * x + 0.16) / (x * (2.43 * x + 0.75) + 0.16));
  return color + (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
}
