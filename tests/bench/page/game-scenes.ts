// What the physically based sides draw, in no engine's terms. Colours are sRGB, light is linear, and frames are tone
// mapped with Khronos's PBR Neutral curve. A sun of 1 gives a white surface that faces it a radiance of 1.

import { box, cylinder, plane, sphere, torus } from "../../../engine/geometry/primitives.ts";

function seeded() {
  let seed = 1;
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/** `count` places on a jittered grid of five columns to four rows, `spacing` apart. */
function scattered(count, spacing, random) {
  const columns = Math.round(Math.sqrt(1.25 * count));
  return Array.from({ length: count }, (_, i) => ({
    x: ((i % columns) - columns / 2 + 0.3 * random()) * spacing,
    z: (Math.floor(i / columns) - count / columns / 2 + 0.3 * random()) * spacing,
    yaw: 2 * Math.PI * random(),
  }));
}

export const GROUND = { mesh: plane(), size: 400, color: [0.55, 0.6, 0.48], metallic: 0, roughness: 0.9 };

/** A peer's one shadow map has this many texels a side, as one of our cascades does, and this reach from the middle. */
export const SHADOW = { side: 1024, reach: 70, normalBias: 0.2 };

/** The ground fills the view, and the camera drifts sideways. */
export const fieldViewAt = (seconds) => ({
  position: [0.5 * seconds, 38, 58],
  target: [0.5 * seconds, 0, 7],
  near: 10,
  far: 250,
});

const KINDS = [
  { shape: "box", mesh: box(), color: [0.75, 0.55, 0.35], metallic: 0, roughness: 0.8, spin: 0 },
  { shape: "sphere", mesh: sphere(12), color: [0.8, 0.25, 0.2], metallic: 0, roughness: 0.35, spin: 0 },
  { shape: "cylinder", mesh: cylinder(12), color: [0.7, 0.75, 0.8], metallic: 1, roughness: 0.5, spin: 0 },
  { shape: "torus", mesh: torus(12, 0.25), color: [0.95, 0.75, 0.35], metallic: 0, roughness: 0.6, spin: 1 },
];

/** Four kinds of unit prop, each centred half a unit up. One kind spins, in radians a second, so shadows change. */
export function propsOf(count) {
  const places = scattered(count, 1.8, seeded());
  return KINDS.map((kind, index) => ({ ...kind, places: places.filter((_, i) => (i + (i >> 2)) % 4 === index) }));
}

export const CROWD_CLIPS = ["idle", "walk", "run", "push"];

/** Characters that each play a clip from their own time. The times are whole sixtieths, so that baked frames agree. */
export function crowdOf(count) {
  const random = seeded();
  return scattered(count, 2.4, random).map((place) => ({
    ...place,
    clip: CROWD_CLIPS[Math.floor(random() * CROWD_CLIPS.length)],
    offset: Math.floor(240 * random()) / 60,
  }));
}
