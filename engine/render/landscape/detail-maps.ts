// Tiling relief for ground that is seen close up: a forest canopy and fractured rock. Each is a heap of small shapes.
// Red and green are the surface's downhill slope, blue its height, and alpha a random value for each shape.

import { seededRandom } from "../../core/random.ts";
import type { Device } from "../../gl/device.ts";
import type { Uniforms } from "../../gl/program.ts";
import { Texture } from "../../gl/texture.ts";
import { packChannels } from "./noise.ts";

export const DETAIL_SIDE = 512;
const SIDE = DETAIL_SIDE;
/** Along a side of the canopy map. */
export const TREES_ACROSS = 40;

interface Relief {
  heights: Float32Array;
  values: Float32Array;
}

/** The height of a shape at an offset from its centre, in units of its spacing. */
type Shape = (x: number, y: number) => number;

/** The upper envelope of shapes on a jittered grid that wraps. They reach `reach` spacings from their centres. */
function scatter(across: number, reach: number, floor: number, makeShape: (random: () => number) => Shape): Relief {
  const random = seededRandom(across);
  const [heights, values] = [new Float32Array(SIDE * SIDE).fill(floor), new Float32Array(SIDE * SIDE).fill(0.5)];
  const spacing = SIDE / across;
  for (let cell = 0; cell < across * across; cell++) {
    const [east, south] = [cell % across, Math.floor(cell / across)].map((at) => (at + random()) * spacing);
    const [shape, value] = [makeShape(random), random()];
    for (let y = Math.ceil(south - reach * spacing); y < south + reach * spacing; y++) {
      for (let x = Math.ceil(east - reach * spacing); x < east + reach * spacing; x++) {
        const height = shape((x - east) / spacing, (y - south) / spacing);
        const at = (y & (SIDE - 1)) * SIDE + (x & (SIDE - 1));
        if (height <= heights[at]) continue;
        heights[at] = height;
        values[at] = value;
      }
    }
  }
  return { heights, values };
}

function crown(random: () => number): Shape {
  const height = 0.55 + 0.45 * random();
  const radius = 0.3 + 0.4 * height;
  return (x, y) => height * (1 - Math.sqrt(x * x + y * y) / radius);
}

/** A tilted, stretched pyramid. Its flat faces meet in sharp edges, as fractured rock does. */
function crag(random: () => number): Shape {
  const angle = 2 * Math.PI * random();
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [top, east, west, north, south] = Array.from({ length: 5 }, random);
  return (x, y) => {
    const along = x * cos + y * sin;
    const across = y * cos - x * sin;
    const drop = Math.max(
      along * (0.6 + east),
      -along * (0.6 + west),
      across * (0.7 + north),
      -across * (0.7 + 2 * south),
    );
    return 0.4 * top - drop;
  };
}

function rock(): Relief {
  const sum = { heights: new Float32Array(SIDE * SIDE), values: new Float32Array(SIDE * SIDE) };
  for (const across of [7, 19, 47]) {
    const { heights, values } = scatter(across, 1.2, -0.35, crag);
    const weight = across ** -0.9;
    for (let at = 0; at < heights.length; at++) {
      sum.heights[at] += heights[at] * weight;
      sum.values[at] += values[at];
    }
  }
  return sum;
}

/** Each channel is centred on 0.5, so that it blurs to nothing in the distance. */
function texelsOf({ heights, values }: Relief): Uint8ClampedArray {
  const [east, south] = [new Float32Array(heights.length), new Float32Array(heights.length)];
  for (let at = 0; at < heights.length; at++) {
    const row = at & -SIDE;
    east[at] = heights[row + ((at - 1) & (SIDE - 1))] - heights[row + ((at + 1) & (SIDE - 1))];
    south[at] = heights[(at - SIDE) & (heights.length - 1)] - heights[(at + SIDE) & (heights.length - 1)];
  }
  return packChannels([east, south, heights, values]);
}

let texels: Uint8ClampedArray[] | undefined;

export function detailMapUniforms(device: Device): Uniforms {
  texels ??= [scatter(TREES_ACROSS, 0.7, 0, crown), rock()].map(texelsOf);
  const [canopyMap, rockMap] = texels.map((data) => {
    const texture = device.cached(data, "detail", (scope) =>
      new Texture(scope, { format: "RGBA8", width: SIDE, height: SIDE, levels: "generated" }).write([data]),
    );
    return { texture, filter: "mipmap", repeat: "st" } as const;
  });
  return { canopyMap, rockMap };
}
