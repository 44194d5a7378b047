import { expect, test } from "vitest";
import { sweepHorizons } from "../../../engine/terrain/horizons.ts";
import { fieldOf, latticeOf, wildField } from "./support.ts";

function horizons(lattice, dx, dz) {
  const out = new Float32Array(lattice.heights.length).fill(NaN);
  sweepHorizons(lattice, dx, dz, out);
  return out;
}

test.each([
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
])("toward (%i, %i) it matches a search of every sample", (dx, dz) => {
  const lattice = latticeOf(wildField(90, 41, 2));
  const { columns, rows, heights } = lattice;
  const worst = horizons(lattice, dx, dz).reduce((most, rise, at) => {
    let expected = 0;
    for (let step = 1; ; step++) {
      const [x, z] = [(at % columns) + step * dx, Math.floor(at / columns) + step * dz];
      if (x < 0 || z < 0 || x >= columns || z >= rows) break;
      expected = Math.max(expected, (heights[z * columns + x] - heights[at]) / step);
    }
    // A line starts one sample outside the data, at the height of the edge.
    return Math.max(most, dx !== 0 && dz !== 0 ? expected - rise : Math.abs(rise - expected));
  }, 0);
  expect(worst).toBeLessThan(1e-4);
});

test.each([
  [1, 0.3],
  [0.4, -1],
  [-1, -0.7],
  [-0.2, 1],
])("toward (%f, %f) a plane gives its own slope, and every sample is written", (dx, dz) => {
  const rises = horizons(latticeOf(fieldOf(40, 30, (x, z) => 2 * (x * dx + z * dz))), dx, dz);
  expect(rises.some(Number.isNaN)).toBe(false);
  expect(rises[15 * 40 + 20]).toBeCloseTo((2 * (dx * dx + dz * dz)) / Math.max(Math.abs(dx), Math.abs(dz)), 4);
});
