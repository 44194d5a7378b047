// The tiling noise that ground detail, waves and clouds are all made from.

import { seededRandom } from "../../core/random.ts";
import type { Device } from "../../gl/device.ts";
import { Texture, type SampledTexture } from "../../gl/texture.ts";

export const NOISE_SIDE = 256;
const SIDE = NOISE_SIDE;
/** Features across the tile, for each octave. */
const OCTAVES = [4, 9, 19, 41, 83];

/** Octaves of gradient noise on a lattice that wraps. `shape` transforms each octave before they are summed. */
function fractal(seed: number, gain: number, shape: (value: number) => number): Float32Array {
  const random = seededRandom(seed);
  const sum = new Float32Array(SIDE * SIDE);
  OCTAVES.forEach((cells, octave) => {
    const angles = Array.from({ length: cells * cells }, () => random() * 2 * Math.PI);
    const [cos, sin] = [angles.map(Math.cos), angles.map(Math.sin)];
    const gradientDot = (column: number, row: number, x: number, y: number) => {
      const at = (row % cells) * cells + (column % cells);
      return cos[at] * (x - column) + sin[at] * (y - row);
    };
    const fade = (t: number) => t * t * t * (t * (6 * t - 15) + 10);
    const weight = gain ** octave;
    for (let at = 0; at < sum.length; at++) {
      const x = ((at % SIDE) * cells) / SIDE + 0.37 * octave;
      const y = (Math.floor(at / SIDE) * cells) / SIDE + 0.61 * octave;
      const column = Math.floor(x);
      const row = Math.floor(y);
      const u = fade(x - column);
      const north = gradientDot(column, row, x, y) * (1 - u) + gradientDot(column + 1, row, x, y) * u;
      const south = gradientDot(column, row + 1, x, y) * (1 - u) + gradientDot(column + 1, row + 1, x, y) * u;
      sum[at] += weight * shape(north + (south - north) * fade(y - row));
    }
  });
  return sum;
}

/** Red is low-frequency and alpha high-frequency; green and blue are the gradient of ridged noise. Each averages 0.5. */
function generate(): Uint8ClampedArray {
  const ridges = fractal(1, 0.42, (value) => -Math.abs(value));
  const gradient = (dx: number, dy: number) =>
    ridges.map((_, at) => {
      const shifted = (by: number) =>
        ridges[(((at >> 8) + by * dy) & (SIDE - 1)) * SIDE + ((at + by * dx) & (SIDE - 1))];
      return shifted(1) - shifted(-1);
    });
  const [low, high] = [fractal(2, 0.55, (value) => value), fractal(3, 0.9, (value) => value)];
  return packChannels([low, gradient(1, 0), gradient(0, 1), high]);
}

/** Four channels as RGBA bytes, each scaled to a mean of 0.5 and a standard deviation of a sixth. */
export function packChannels(channels: readonly Float32Array[]): Uint8ClampedArray {
  const { length } = channels[0];
  const data = new Uint8ClampedArray(4 * length);
  channels.forEach((values, channel) => {
    let [sum, squares] = [0, 0];
    for (let at = 0; at < length; at++) {
      sum += values[at];
      squares += values[at] * values[at];
    }
    const mean = sum / length;
    const scale = 42 / Math.sqrt(squares / length - mean * mean);
    for (let at = 0; at < length; at++) data[4 * at + channel] = 127.5 + scale * (values[at] - mean);
  });
  return data;
}

let texels: Uint8ClampedArray | undefined;

export function noiseTexture(device: Device): SampledTexture {
  const data = (texels ??= generate());
  const texture = device.cached(data, "noise", (scope) =>
    new Texture(scope, { format: "RGBA8", width: SIDE, height: SIDE, levels: "generated" }).write([data]),
  );
  return { texture, filter: "mipmap", repeat: "st" };
}
