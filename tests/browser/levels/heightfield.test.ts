import { encode } from "fast-png";
import { expect, test } from "vitest";
import { apply, get, openEngine } from "../support/pages.ts";
import { difference, greyPng, picture } from "../support/pictures.ts";
import {
  bytesOf,
  drawsOf,
  expectNear,
  fromAbove,
  gridOf,
  isMagenta,
  MAGENTA_SKY,
  pixelsOf,
  press,
  probeAt,
  SMALL,
} from "./survey.ts";

/** Opens the level on the first file, with one world unit to a cell. */
const open = (files, cells, edits = {}) =>
  openEngine("heightfield", {
    ...SMALL,
    files,
    edits: {
      "terrain.Mesh.source": Object.keys(files)[0],
      "terrain.Mesh.resolution": 0,
      "terrain.Mesh.size": cells,
      ...MAGENTA_SKY,
      ...edits,
    },
  });

/** A white pixel at the centre, at each corner and in the middle of each edge of a black 9 x 9. */
const SPIKES = { "spikes.png": greyPng(gridOf(9, 9, (column, row) => (column % 4 || row % 4 ? 0 : 255))) };
/** Nine columns, from 0 to 240 in steps of 30. */
const SLOPE = { "slope.png": greyPng(gridOf(9, 9, (column) => 30 * column)) };
const rgbPng = (rows) =>
  encode({ width: rows[0].length, height: rows.length, data: Uint8Array.from(rows.flat(2)), channels: 3 });

test("keys 1 to 4 draw real points, rows and columns, and indexed triangles, with mode 0 or 1", async () => {
  const page = await open(SLOPE, 8, fromAbove(0, 0, 8.125));
  const expected = {
    1: { primitive: "POINTS", count: 81, mode: 0 },
    2: { primitive: "LINES", count: 2 * 144, mode: 0 },
    3: { primitive: "TRIANGLES", count: 3 * 128, mode: 0, indexed: true, writesDepth: true },
    4: { primitive: "TRIANGLES", count: 3 * 128, mode: 1, indexed: true, writesDepth: true },
  };
  const covered = {};
  for (const [key, draw] of Object.entries(expected)) {
    await press(page, key);
    expect(await drawsOf(page)).toMatchObject([draw]);
    const { at } = await picture(page);
    // A vertex, the middle of a row's edge and of a column's, and the middle of a cell.
    covered[key] = [at(32, 32), at(36, 32), at(32, 36), at(36, 36)].map((color) => Number(!isMagenta(color))).join("");
    expect(at(32, 32)).toEqual([120, 120, 120]);
  }
  expect(covered).toEqual({ 1: "1000", 2: "1110", 3: "1111", 4: "1111" });
});

test("mode 0 has y = colour = pixel / 255 whatever the scale and exponent, and matches mode 1 on a plane", async () => {
  const page = await open(SLOPE, 8);
  const smoothed = await probeAt(page, 2, 0);
  await press(page, "3 + 9");
  const { local, color, position, height } = await probeAt(page, 2, 0);
  expectNear([local[1], ...color], Array(4).fill(180 / 255));
  expectNear(height, 180, 0.1);
  expectNear(position, smoothed.position);
});

test("mode 1 averages five positions on all four borders, then applies the exponent, then the scale", async () => {
  const page = await open(SPIKES, 8);
  for (const [east, south] of gridOf(3, 3, (column, row) => [column - 1, row - 1]).flat()) {
    // A border vertex moves inward by a fifth of a cell.
    const { local, color } = await probeAt(page, 3.798 * east, 3.798 * south);
    const expected = 0.2 * (1 + Math.abs(east) + Math.abs(south));
    expectNear([local[1], ...color], Array(4).fill(expected), 0.003);
    if (east || south) expect(await probeAt(page, 3.802 * east, 3.802 * south)).toBeUndefined();
  }
  await press(page, "9 +");
  const { local, color } = await probeAt(page, 0, 0);
  expectNear([color[0], local[1]], [0.04, 0.08], 0.0002);
});

test("+ - 9 0 double and halve, on the keypad too, and never reach 0, infinity or NaN", async () => {
  const page = await open(SPIKES, 8);
  const values = async () => [await get(page, "terrain.Material.scale"), await get(page, "terrain.Material.exponent")];
  expect(await values()).toEqual([1, 1]);
  await press(page, "+ = NumpadAdd 9 9");
  expect(await values()).toEqual([8, 4]);
  await press(page, "- NumpadSubtract 0 0 0");
  expect(await values()).toEqual([2, 0.5]);
  for (const keys of ["+9", "+0", "-9", "-0"]) {
    await page.evaluate(async (keys) => {
      for (const key of keys.repeat(1100)) await window.ridgeline.press(key);
    }, keys);
    expect((await values()).every((value) => value > 0 && value < Infinity)).toBe(true);
    const { position, color } = await probeAt(page, 2, 2);
    expectNear([...position, ...color], [2, 0, 2, 0, 0, 0], 0.01);
  }
});

test("Jet, a colour picture, a second picture, a texture and the sun each colour the surface", async () => {
  const colored = gridOf(9, 9, (column, row) => [30 * column, 30 * row, 50]);
  const files = { ...SLOPE, "colors.png": rgbPng(colored) };
  const page = await open(files, 8, {
    "terrain.Material.colors": "colors.png",
    "terrain.Material.texture": "colors.png",
  });
  await press(page, "j");
  for (const column of [1, 3, 4, 6, 7]) {
    const jet = [3, 2, 1].map((k) => Math.min(1, Math.max(0, 1.5 - Math.abs((4 * 30 * column) / 255 - k))));
    expectNear((await probeAt(page, column - 4, 0)).color, jet);
  }

  await page.evaluate(() => window.ridgeline.press("i"));
  await press(page, "l");
  const own = colored[1][6].map((part) => part / 255);
  expectNear((await probeAt(page, 2, -3)).color, own);

  // Half a cell along, a vertex colour would be a blend, and the nearest texel is not.
  await page.evaluate(() => window.ridgeline.press("t"));
  await apply(page, { "terrain.Material.textureFilter": "nearest" });
  expectNear((await probeAt(page, 2.15, -3)).color, own);

  await apply(page, {
    "terrain.Material.textureMode": "none",
    "sun.Transform.position": [0, 1, 0],
    "sun.Light.color": "#ffffff",
    "sun.Light.intensity": 1,
    "skylight.Light.enabled": false,
    "terrain.Mesh.relief": 255 / 240,
  });
  await press(page, "l");
  expectNear((await probeAt(page, 0, 0)).color, Array(3).fill(Math.SQRT1_2));

  await apply(page, { "terrain.Mesh.source": "colors.png" });
  await press(page, "l 3 u");
  const { color, local } = await probeAt(page, 2, -3);
  expectNear(color, own);
  expectNear(local[1], 0.299 * own[0] + 0.587 * own[1] + 0.114 * own[2]);
});

test("small, non-square and 256-square grids keep their aspect and corners, and every triangle is drawn", async () => {
  const sizes = [
    [5, 3],
    [3, 5],
    [2, 2],
    [255, 255],
    [256, 256],
    [257, 257],
  ];
  const grey = (east, south) => 40 + 60 * east + 120 * south;
  const png = ([columns, rows]) =>
    greyPng(gridOf(columns, rows, (x, z) => grey(Math.round(x / (columns - 1)), Math.round(z / (rows - 1)))));
  const page = await open(Object.fromEntries(sizes.map((size) => [`${size.join("x")}.png`, png(size)])), 2, {
    "terrain.Material.smooth": false,
  });
  for (const [columns, rows] of sizes) {
    await apply(page, {
      "terrain.Mesh.source": `${columns}x${rows}.png`,
      "terrain.Mesh.size": Math.max(columns, rows) - 1,
    });
    // Vertex 65,535 is the south-east corner of 256 x 256, so the largest grids are read there alone.
    for (const [east, south] of columns > 5
      ? [[1, 1]]
      : [
          [0, 0],
          [1, 0],
          [0, 1],
          [1, 1],
        ]) {
      const [x, z] = [(east - 0.5) * (columns - 1.004), (south - 0.5) * (rows - 1.004)];
      const { local, height } = await probeAt(page, x, z);
      expectNear([local[0], local[2]], [east * (columns - 1), south * (rows - 1)], 0.005);
      expectNear(height, grey(east, south), 0.5);
    }
    expect(await page.evaluate(() => window.ridgeline.stats.triangles)).toBe(2 * (columns - 1) * (rows - 1));
  }
});

test("all-equal and all-negative heights draw in every mode, with no NaN", async () => {
  const esri = (values) =>
    bytesOf(`ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 30\n${`${values}\n`.repeat(3)}`);
  const files = {
    "equal.asc": esri("7 7 7"),
    "negative.asc": esri("-30 -20 -10"),
    "black.png": greyPng(gridOf(3, 3, () => 0)),
  };
  const page = await open(files, 2);
  for (const [source, height] of Object.entries({ "equal.asc": 7, "negative.asc": -20, "black.png": 0 })) {
    await apply(page, { "terrain.Mesh.source": source });
    for (const keys of ["3 g", "4 n"]) {
      await press(page, keys);
      const found = await probeAt(page, 0, 0);
      expectNear(found.height, height, 0.02);
      expect([...found.position, ...found.normal, ...found.color].every(Number.isFinite)).toBe(true);
    }
  }
});

test("wire over solid loses no pixel to the faces, near or far away", async () => {
  const page = await open(SLOPE, 8, {
    "camera.Controls.mode": "orbit",
    "camera.Camera.target": [0, 0.5, 0],
    "terrain.Material.wireColor": "#00ff00",
    "terrain.Material.smooth": false,
  });
  for (const [distance, fov] of [
    [10, 45],
    [300, 1.5],
    [900, 1],
  ]) {
    await apply(page, {
      "camera.Transform.position": [-0.31 * distance, 0.4 * distance, distance],
      "camera.Camera.fov": fov,
    });
    await apply(page, { "terrain.Material.draw": "lines", "terrain.Material.wire": false });
    const lines = pixelsOf(await picture(page)).filter(([color]) => !isMagenta(color));
    await press(page, "3 x");
    const { at } = await picture(page);
    expect(lines.length).toBeGreaterThan(100);
    expect(lines.filter(([, x, y]) => at(x, y).join() !== "0,255,0")).toEqual([]);
  }
});

test("the split view shows raw and smoothed on the two sides of its divider, and the probe reads either", async () => {
  const page = await open(SPIKES, 8, fromAbove(0, 0, 8));
  const smoothed = await picture(page);
  await press(page, "3");
  const raw = await picture(page);
  expect(difference(raw, smoothed)).toBeGreaterThan(0.05);
  for (const [divider, height] of [
    [0.4, 0.2],
    [0.8, 1],
  ]) {
    await apply(page, { "camera.Split.enabled": true, "camera.Split.divider": divider });
    const wrong = pixelsOf(await picture(page)).filter(
      ([color, x, y]) => color.join() !== (x < 65 * divider ? raw : smoothed).at(x, y).join(),
    );
    expect(wrong).toEqual([]);
    expectNear((await page.evaluate(() => window.ridgeline.probe(0.5, 0.5))).local[1], height, 0.01);
  }
  expect(await get(page, "terrain.Material.smooth")).toBe(false);
});
