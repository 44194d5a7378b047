import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { gridToMap } from "../../../engine/geo/georeference.ts";
import { convert, CORNER, discDrape, geoTiff, HALVES, hill, keysOf } from "../../bench/formats/maps.ts";
import { tiff } from "../../bench/formats/tiff-writer.ts";
import { utf8 } from "../../bench/formats/writers.ts";
import { loadLayers } from "./layers.ts";
import { dataOf, notesOf, rowsOf } from "./reading.ts";

const join = async (tiles, options) => (await loadLayers(tiles, {}, options)).heights.data;
const WHOLE = geoTiff(hill);
const shifted = (east, south = 0) => [CORNER[0] + east, CORNER[1] - south];
const slope = (x, y) => (x - CORNER[0]) / 10 + (CORNER[1] - y) / 20;

/** The largest difference from a surface, over the samples that have data. */
function worstError({ width, heights, georeference }, surface, epsg = 32610) {
  const at = (i) => convert(gridToMap(georeference.transform, i % width, Math.floor(i / width)), epsg, 32610);
  return heights.reduce((worst, value, i) => Math.max(worst, Math.abs(value - surface(...at(i))) || 0), 0);
}

test("a hill cut anywhere into four, in any order, joins into exactly the whole", async () => {
  const whole = await dataOf("whole.tif", WHOLE);
  const cut = fc.integer({ min: 2, max: 62 });
  const order = fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 });
  const property = fc.asyncProperty(cut, cut, order, async (x, y, quarters) => {
    const tiles = quarters.map((i) => {
      const size = [i % 2 ? 64 - x : x, i > 1 ? 64 - y : y];
      return [`${i}.tif`, geoTiff(hill, { size, corner: shifted(30 * x * (i % 2), 30 * y * (i >> 1)) })];
    });
    expect(await join(Object.fromEntries(tiles))).toEqual(whole);
  });
  await fc.assert(property, { seed: 1, numRuns: 8 });
});

test("SRTM tiles share their edge, also across the antimeridian", async () => {
  const tile = (height) => new Uint8Array(2 * 1201 * 1201).map((_, i) => (i % 2) * height);
  const { width, height, heights, missing } = await join({ "S17W180.hgt": tile(9), "S17E179.hgt": tile(7) });
  expect([width, height, missing, heights[1199], heights[1201]]).toEqual([2401, 1201, 0, 7, 9]);
});

test("tiles of other systems and resolutions join without a gap, a wall or a shift", async () => {
  const data = await join({
    "degrees.tif": geoTiff(hill, { epsg: 4326, step: 0.0005, size: [30, 44], corner: shifted(900, -100) }),
    "west.tif": HALVES["west.tif"],
  });
  expect(data.georeference.crs.name).toBe("EPSG:32610");
  const middle = rowsOf(data).slice(12, 52);
  expect(middle.flatMap((row) => row.slice(0, 60)).filter(Number.isNaN)).toEqual([]);
  // The hill rises by up to 28 m in one cell.
  expect(worstError(data, hill)).toBeLessThan(8);
});

test("a fine patch in another system leaves the wide tile whole and upright", async () => {
  const wide = geoTiff(slope, { epsg: 4326, step: 0.001 });
  const data = await join({
    "patch.tif": geoTiff(slope, { size: [20, 20], corner: shifted(900, 900) }),
    "wide.tif": wide,
  });
  expect([data.georeference.crs.name, data.missing]).toEqual(["EPSG:4326", 0]);
  expect(data.cellSize).toEqual([expect.closeTo(30, 0), expect.closeTo(30, 0)]);
  expect(worstError(data, slope, 4326)).toBeLessThan(7);
});

test("the edge between two resampled tiles is interpolated from both", async () => {
  const tiles = Object.fromEntries(
    [0, 1, 2].map((i) => [`${i}.tif`, geoTiff(slope, { size: [21, 64], corner: shifted(630 * i) })]),
  );
  const reduced = await join(tiles, { maxSide: 50 });
  expect([reduced.height, reduced.missing]).toEqual([50, 0]);
  expect(worstError(reduced, slope)).toBeLessThan(0.01);
  const averaged = await join(tiles, { maxSide: 12 });
  expect([averaged.height, averaged.missing, worstError(averaged, slope) < 2]).toEqual([12, 0, true]);
});

test.each([1, -1])("the finer wins in either order (%i), and the coarser is bent to meet it", async (order) => {
  const tiles = [
    ["coarse.tif", geoTiff(() => 100, { step: 60, size: [32, 32] })],
    ["fine.tif", geoTiff(() => 120, { step: 10, size: [30, 30], corner: shifted(600, 600) })],
  ];
  const rows = rowsOf(await join(Object.fromEntries(order > 0 ? tiles : tiles.toReversed())));
  expect([rows.length, rows[0][0], new Set(rows.slice(60, 90).flatMap((row) => row.slice(60, 90)))]).toEqual([
    192,
    100,
    new Set([120]),
  ]);
  const steps = rows.slice(1).flatMap((row, y) => row.slice(1).flatMap((h, x) => [h - row[x], h - rows[y][x + 1]]));
  expect(steps.reduce((most, step) => Math.max(most, Math.abs(step)))).toBeLessThan(2);
});

test("a hole in the finer tile shows the coarser, and feet join metres", async () => {
  const holed = (x, y) => (Math.hypot(x - 601_000, y - 4_999_000) < 200 ? NaN : slope(x, y));
  const feet = geoTiff((x, y) => slope(x, y) / 0.3048, {
    step: 60,
    size: [34, 34],
    corner: shifted(-60, -60),
    keys: { 4099: 9002 },
  });
  const { heights } = await loadLayers({ "holed.tif": geoTiff(holed), "feet.tif": feet });
  expect([heights.data.missing, heights.data.metresPerUnit]).toEqual([0, 1]);
  expect(rowsOf(heights.data)[35][35]).toBeCloseTo(slope(601_005, 4_998_995), 2);
  expect(notesOf(heights)).toMatch(/Joined 2 tiles.*converted to metres/);
});

test("a small, fine tile does not make the mosaic vastly larger than its tiles", async () => {
  const { width, height } = await join({ "whole.tif": WHOLE, "fine.tif": geoTiff(hill, { step: 0.1 }) });
  expect(width * height).toBeLessThan(2050 ** 2);
});

test("a zip of tiles is one terrain, without its masks, overviews and pictures", async () => {
  const zip = zipSync({
    ...HALVES,
    "west_num.tif": geoTiff(() => 3, { step: 15 }),
    "west.tif.ovr": geoTiff(() => 3),
    "photo.tif": discDrape(),
  });
  expect(await dataOf("tiles.zip", zip)).toEqual(await dataOf("whole.tif", WHOLE));
});

test("grids in an unknown system join by their coordinates", async () => {
  const grid = (x, rows) => utf8(`ncols 2\nnrows 2\nxllcorner ${x}\nyllcorner 7000\ncellsize 10\n${rows}`);
  const data = await join({ "b.asc": grid(5020, "3 4\n7 8"), "a.asc": grid(5000, "1 2\n5 6") });
  expect([[...data.heights], data.cellSize]).toEqual([
    [1, 2, 3, 4, 5, 6, 7, 8],
    [10, 10],
  ]);
});

test.each([
  [geoTiff(hill, { corner: shifted(90_000) }), /west\.tif covers 45\.\d+° N.*, and other covers .* too far apart/],
  [tiff(2, 2, new Float32Array(4), { step: [1, 1], corner: [80, -10], keys: keysOf(4326) }), /too far apart/],
  [utf8("1,2\n3,4\n"), /^other has no coordinates/],
  [WHOLE.slice(0, 900), /^other: .*cut off/],
])("what cannot be joined is named (%#)", (other, message) =>
  expect(join({ "west.tif": HALVES["west.tif"], other })).rejects.toThrow(message),
);
