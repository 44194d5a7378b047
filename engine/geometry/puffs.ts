// A cumulus cloud: soft, ragged sprites heaped on a flat base, blue-grey below and white on top.

import { createNoise2D } from "simplex-noise";
import { smoothstep } from "../core/interpolate.ts";
import { seededRandom } from "../core/random.ts";
import type { MeshData, Pixels } from "../formats/types.ts";

const PUFFS = 60;
const SPRITE_SIDE = 128;
/** Thin, because many sprites overlap: the ground shows through the core at an opacity of about a half. */
const SPRITE_DENSITY = 0.5;
const CORNERS = [
  [-1, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
];
const SHADOW = [0.36, 0.44, 0.6];
const TOWERS = [
  { x: -0.27, top: 0.07 },
  { x: -0.12, top: 0.17 },
  { x: 0.04, top: 0.22 },
  { x: 0.17, top: 0.12 },
  { x: 0.29, top: 0.05 },
];

const clamp = (value: number) => Math.min(1, Math.max(0, value));

function sprite(random: () => number): Pixels {
  const noise = createNoise2D(random);
  const data = new Uint8Array(SPRITE_SIDE * SPRITE_SIDE * 4);
  for (let pixel = 0; pixel < SPRITE_SIDE * SPRITE_SIDE; pixel++) {
    const [x, y] = [pixel % SPRITE_SIDE, Math.floor(pixel / SPRITE_SIDE)].map((at) => (2 * at) / (SPRITE_SIDE - 1) - 1);
    const billow = [1.2, 2.6, 5.5].reduce((sum, scale) => sum + noise(x * scale, y * scale) / (4 * scale), 0);
    const density = clamp((1 - Math.hypot(x, y)) * (1.9 + 3.4 * billow) - 0.15);
    // Row 0 is the top, which catches the light. The thin rim is shaded, to outline the cloud on white ground.
    const light = clamp(0.85 - 0.75 * y + 1.1 * billow) * smoothstep(0.1, 0.95, density);
    const color = SHADOW.map((shade) => 255 * (1 - 0.75 * (1 - shade) * (1 - light)));
    data.set([...color, 255 * SPRITE_DENSITY * smoothstep(0, 1, density)], 4 * pixel);
  }
  return { kind: "pixels", width: SPRITE_SIDE, height: SPRITE_SIDE, data };
}

/** Fits the unit cube. Sprites are ordered from the bottom up, which is back to front from above. */
export function puffs(seed: number): MeshData {
  const random = seededRandom(seed);
  const towers = TOWERS.map((tower) => ({ ...tower, z: (random() - 0.5) * 0.16 }));
  const sprites = Array.from({ length: PUFFS }, (_, index) => {
    const tower = towers[index % towers.length];
    const rise = random() ** 1.5;
    const [angle, distance] = [random() * 2 * Math.PI, Math.sqrt(random()) * 0.14 * Math.sqrt(1 - 0.9 * rise)];
    const centre = [
      tower.x + Math.cos(angle) * distance,
      rise * tower.top - 0.04,
      tower.z + Math.sin(angle) * distance,
    ];
    return { centre, rise, radius: 0.065 + 0.045 * random(), roll: (random() - 0.5) * 1.6 };
  }).sort((a, b) => a.centre[1] - b.centre[1]);

  const perCorner = (values: (puff: (typeof sprites)[number], x: number, y: number) => number[]) =>
    sprites.flatMap((puff) => CORNERS.flatMap(([x, y]) => values(puff, x, y)));
  return {
    kind: "mesh",
    positions: new Float32Array(perCorner(({ centre }) => centre)),
    normals: new Float32Array(
      perCorner(({ radius, roll }, x, y) => {
        const [cos, sin] = [radius * Math.cos(roll), radius * Math.sin(roll)];
        return [x * cos - y * sin, x * sin + y * cos, 0];
      }),
    ),
    uvs: new Float32Array(perCorner((_, x, y) => [(x + 1) / 2, (y + 1) / 2])),
    colors: new Uint8Array(
      perCorner(({ rise }, _, y) => {
        const light = clamp(0.45 + 1.3 * rise + 0.4 * y);
        return [...SHADOW.map((shade) => 255 * (shade + (1 - shade) * light)), 255];
      }),
    ),
    indices: new Uint32Array(sprites.flatMap((_, puff) => [0, 1, 2, 2, 1, 3].map((corner) => 4 * puff + corner))),
    texture: sprite(random),
  };
}
