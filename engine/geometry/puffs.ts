// A cumulus cloud: soft, ragged sprites heaped on a flat base, grey below and white on top.

import { createNoise2D } from "simplex-noise";
import { seededRandom } from "../core/random.ts";
import type { MeshData, Pixels } from "../formats/types.ts";

const PUFFS = 90;
const SPRITE_SIDE = 128;
const CORNERS = [
  [-1, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
];
const BASE_COLOR = [0.66, 0.71, 0.8];

function sprite(random: () => number): Pixels {
  const noise = createNoise2D(random);
  const data = new Uint8Array(SPRITE_SIDE * SPRITE_SIDE * 4);
  for (let pixel = 0; pixel < SPRITE_SIDE * SPRITE_SIDE; pixel++) {
    const [x, y] = [pixel % SPRITE_SIDE, Math.floor(pixel / SPRITE_SIDE)].map((at) => (2 * at) / (SPRITE_SIDE - 1) - 1);
    const billow = [2, 4, 9].reduce(
      (sum, frequency) => sum + Math.abs(noise(x * frequency, y * frequency)) / frequency,
      0,
    );
    const density = Math.min(1, Math.max(0, (1 - Math.hypot(x, y)) * (0.7 + 2.2 * billow) * 1.3 - 0.12));
    // Row 0 is the top, which catches the light.
    const brightness = 255 * Math.min(1, 0.93 - 0.12 * y + 0.12 * billow);
    data.set(
      [brightness, brightness, Math.min(255, brightness + 4), 255 * density * density * (3 - 2 * density)],
      4 * pixel,
    );
  }
  return { kind: "pixels", width: SPRITE_SIDE, height: SPRITE_SIDE, data };
}

/** Fits the unit cube. Sprites are ordered from the bottom up, which is back to front from above. */
export function puffs(seed: number): MeshData {
  const random = seededRandom(seed);
  const towers = [-0.24, -0.06, 0.1, 0.26].map((x) => ({
    x,
    z: (random() - 0.5) * 0.14,
    top: 0.26 - 0.55 * Math.abs(x),
  }));
  const heap = Array.from({ length: PUFFS }, (_, index) => {
    const tower = towers[index % towers.length];
    const rise = random() ** 1.6;
    const [angle, reach] = [random() * 2 * Math.PI, Math.sqrt(random()) * 0.15 * Math.sqrt(1 - rise)];
    const centre = [tower.x + Math.cos(angle) * reach, rise * tower.top - 0.05, tower.z + Math.sin(angle) * reach];
    return { centre, rise, radius: 0.06 + 0.05 * random(), turn: (random() - 0.5) * 1.2 };
  }).sort((a, b) => a.centre[1] - b.centre[1]);

  const perCorner = (values: (puff: (typeof heap)[number], x: number, y: number) => number[]) =>
    heap.flatMap((puff) => CORNERS.flatMap(([x, y]) => values(puff, x, y)));
  return {
    kind: "mesh",
    positions: new Float32Array(perCorner(({ centre }) => centre)),
    normals: new Float32Array(
      perCorner(({ radius, turn }, x, y) => {
        const [cos, sin] = [radius * Math.cos(turn), radius * Math.sin(turn)];
        return [x * cos - y * sin, x * sin + y * cos, 0];
      }),
    ),
    uvs: new Float32Array(perCorner((_, x, y) => [(x + 1) / 2, (y + 1) / 2])),
    colors: new Uint8Array(
      perCorner(({ rise }, _, y) => {
        const light = Math.min(1, Math.max(0, 0.35 + 1.4 * rise + 0.25 * y));
        return [...BASE_COLOR.map((shade) => 255 * (shade + (1 - shade) * light)), 255];
      }),
    ),
    indices: new Uint32Array(heap.flatMap((_, puff) => [0, 1, 2, 2, 1, 3].map((corner) => 4 * puff + corner))),
    texture: sprite(random),
  };
}
