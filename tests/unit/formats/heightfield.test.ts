import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fillHoles } from "../../../engine/formats/fill-holes.ts";
import { heightfieldFrom } from "../../../engine/formats/heightfield.ts";
import { resample } from "../../../engine/formats/resample.ts";
import { grid } from "../../bench/formats/writers.ts";
import { rowsOf } from "./reading.ts";

const field = (width, height, heightAt, extras) =>
  heightfieldFrom(width, height, grid(Float32Array, width, height, heightAt), extras);

test("statistics leave out cells with no data", () => {
  expect(heightfieldFrom(2, 2, [1, NaN, -4, 6])).toMatchObject({
    min: -4,
    max: 6,
    mean: 1,
    missing: 1,
    cellSize: null,
  });
  expect(() => heightfieldFrom(2, 2, [1])).toThrow("needs 4 heights, not 1");
});

describe("resample", () => {
  test("keeps a slope, its corners and its extent at any size", () => {
    const side = fc.integer({ min: 2, max: 40 });
    const property = fc.property(side, side, side, side, (w, h, width, height) => {
      const result = resample(
        field(w, h, (x, y) => x / (w - 1) + (2 * y) / (h - 1), { cellSize: [3, 5] }),
        width,
        height,
      );
      const rows = rowsOf(result);
      [rows[0][0], rows[0].at(-1), rows.at(-1)[0], rows.at(-1).at(-1)].forEach((corner, i) =>
        expect(corner).toBeCloseTo(i, 5),
      );
      const error = Math.max(
        ...rows.flatMap((row, y) => row.map((value, x) => Math.abs(value - x / (width - 1) - (2 * y) / (height - 1)))),
      );
      expect(error).toBeLessThan(0.1 / (w - 1) + 0.2 / (h - 1));
      expect(result.cellSize[0] * (width - 1)).toBeCloseTo(3 * (w - 1));
    });
    fc.assert(property, { seed: 2 });
  });

  test("averages detail away instead of aliasing it", () => {
    expect(
      rowsOf(
        resample(
          field(41, 41, (x) => x % 2),
          11,
          11,
        ),
      )[5].slice(1, -1),
    ).toEqual(Array(9).fill(0.5));
  });

  test("grows along a curve, not in facets", () => {
    expect(
      rowsOf(
        resample(
          field(6, 2, (x) => x * x),
          11,
          2,
        ),
      )[0].slice(2, 9),
    ).toEqual([1, 2.25, 4, 6.25, 9, 12.25, 16]);
  });

  test("no-data stays a hole of the same size, and does not leak", () => {
    const result = resample(
      field(41, 41, (x) => (x < 19 ? NaN : 7)),
      11,
      11,
    );
    expect(result).toMatchObject({ min: 7, max: 7, missing: 5 * 11 });
  });
});

describe("fillHoles", () => {
  test("bridges a hole in a slope with no wall", () => {
    const holed = field(200, 160, (x, y) => (Math.hypot(x - 90, y - 70) < 50 ? NaN : x));
    const filled = fillHoles(holed);
    let [steepest, error] = [0, 0];
    for (let i = 200; i < filled.length; i++) {
      if (i % 200) steepest = Math.max(steepest, Math.hypot(filled[i] - filled[i - 1], filled[i] - filled[i - 200]));
      error = Math.max(error, Math.abs(filled[i] - (i % 200)));
    }
    expect(steepest).toBeLessThan(1.5);
    expect(error).toBeLessThan(4);
    expect(holed.heights[70 * 200 + 90]).toBeNaN();
  });

  test("keeps real heights, and invents none outside their range", () => {
    const cell = fc.oneof({ arbitrary: fc.constant(NaN), weight: 4 }, fc.integer({ min: -500, max: 500 }));
    const property = fc.property(
      fc.constantFrom(1, 2, 5, 12, 60),
      fc.array(cell, { minLength: 60, maxLength: 60 }),
      (width, cells) => {
        const holed = heightfieldFrom(width, 60 / width, cells);
        const right = (value, i) =>
          Number.isNaN(cells[i]) ? value >= holed.min && value <= holed.max : value === cells[i];
        expect(fillHoles(holed).every(right)).toBe(true);
      },
    );
    fc.assert(property, { seed: 3 });
  });
});
