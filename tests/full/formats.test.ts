// The stated limits, at full size. Needs several gigabytes of memory.
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { fillHoles } from "../../engine/formats/fill-holes.ts";
import { readFile } from "../../engine/formats/read.ts";
import { describe } from "../../engine/formats/report.ts";
import { samples } from "../bench/formats/samples.ts";
import { tiff } from "../bench/formats/tiff-writer.ts";
import { bmp, bytesOf, concat, flatJpeg, grid, png, utf8 } from "../bench/formats/writers.ts";

const SIDE = 16384;
const slope = (x, y) => x + 2 * y;
const slopeCorners = [0, SIDE - 1, 2 * (SIDE - 1), 3 * (SIDE - 1)];
const steps = (x, y) => (x >> 8) + 2 * (y >> 8);
const stepCorners = [0, 63, 126, 189];

function esri() {
  const rows = Array.from({ length: 64 }, (_, band) =>
    utf8(`${grid(Uint8Array, SIDE, 1, (x) => steps(x, band << 8)).join(" ")}\n`),
  );
  return concat([utf8(`ncols ${SIDE}\nnrows ${SIDE}\n`), ...rows.flatMap((row) => Array(256).fill(row))]);
}

test.for([
  ["a.png", () => png(SIDE, SIDE, slope, { depth: 16 }), slopeCorners],
  [
    "a.tif",
    () => tiff(SIDE, SIDE, grid(Uint16Array, SIDE, SIDE, slope), { tile: 512, compression: "deflate", step: [1, 1] }),
    slopeCorners,
  ],
  ["a.r16", () => bytesOf(grid(Uint16Array, SIDE, SIDE, slope)), slopeCorners],
  ["a.zip", () => zipSync({ "a.r16": bytesOf(grid(Uint16Array, SIDE, SIDE, steps)) }, { level: 1 }), stepCorners],
  [
    "a.bmp",
    () => bmp(SIDE, -SIDE, 8, grid(Uint8Array, SIDE, SIDE, steps), { table: grid(Uint8Array, 4, 256, (_, i) => i) }),
    stepCorners,
  ],
  ["a.jpg", () => flatJpeg(SIDE), [128, 128, 128, 128]],
  ["a.asc", esri, stepCorners],
])("%s of 16,384 x 16,384", async ([name, make, corners]) => {
  expect(describe(name, await readFile(name, make()))).toMatchObject({ width: SIDE, height: SIDE, corners });
});

test("a USGS tile with a void is reduced and filled", async () => {
  const side = 10812;
  const heights = grid(Float32Array, side, side, (x, y) => (Math.hypot(x - 5000, y - 5000) < 900 ? -999999 : x / 4));
  const file = tiff(side, side, heights, { tile: 512, compression: "lzw", step: [1, 1], tags: { 42113: "-999999" } });
  const { data } = await readFile("a.tif", file, { maxSide: 4097 });
  expect(data).toMatchObject({ width: 4097, min: 0, max: (side - 1) / 4 });
  const centre = Math.round((5000 * 4096) / (side - 1)) * 4098;
  expect(data.heights[centre]).toBeNaN();
  expect(Math.abs(fillHoles(data)[centre] - 1250)).toBeLessThan(25);
});

test.for(samples.filter(({ format }) => /^(OFF|OBJ|GLB)$/.test(format)))(
  "$format of 10 million triangles",

  async ({ name, make }) => {
    const { data } = await readFile(name, await make(2238));
    expect([data.positions.length / 3, data.indices.length / 3, data.indices.at(-1)]).toEqual([
      2238 ** 2,
      10_008_338,
      2238 ** 2 - 1,
    ]);
  },
);
