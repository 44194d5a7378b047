import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { apply, frames, get, openEngine, openPlayer } from "../support/pages.ts";
import { difference, picture } from "../support/pictures.ts";
import { bytesOf, drawsOf, expectNear, fromAbove, press, probeAt, SMALL } from "./survey.ts";

const NO_INSET = { "rider.Camera.enabled": false };
const BARE = { ...NO_INSET, "cloud.Mesh.visible": false };
const WIDE = { viewport: { width: 160, height: 90 } };

const bmp = readFileSync("assets/oregon/or.bmp");
/** Rows count from the bottom, as both BMP and t do. */
const texel = (column, row) => [2, 1, 0].map((part) => bmp[54 + 3 * (256 * row + column) + part] / 255);
/** Where on the map a place in the picture lies, in texels. */
const placeOf = (s, t) => [(s / 256) * 579.2 - 289.6, 197.5 - (t / 256 / (183 / 255)) * 408.7];

test("or.hgt is 105 rows of 201 in km, with the reference extent, texture coordinates and shades", async () => {
  // A 1 km step after column 100, and 2 km in the first row's last cell. Lines of eight numbers are not rows.
  const heights = Array.from({ length: 201 * 105 }, (_, at) => (at === 200 ? 2 : Number(at % 201 > 100)));
  const files = { "or.hgt": bytesOf(heights.map((km, at) => km.toFixed(3) + (at % 8 === 7 ? "\n" : " ")).join("")) };
  const edits = {
    ...BARE,
    "terrain.Mesh.source": "or.hgt",
    "terrain.Transform.scale.y": 1,
    "terrain.Material.textureMode": "none",
  };
  const page = await openEngine("oregon", { ...SMALL, files, edits });

  const northEast = await probeAt(page, 289.595, -211.195, 0.1);
  expectNear([northEast.position[1], ...northEast.uv], [2, 1, 183 / 255], 0.004);
  const southWest = await probeAt(page, -289.595, 197.495, 0.1);
  expectNear([southWest.position[1], ...southWest.uv], [0, 0, 0], 0.0001);
  expect(await probeAt(page, 289.605, 0, 0.1)).toBeUndefined();
  expect(await probeAt(page, 0, -211.205, 0.1)).toBeUndefined();
  expect(await page.evaluate(() => window.ridgeline.stats.triangles)).toBe(41_600);

  for (const [heightFactor, exaggeration, shade] of [
    [1, 1, 0.9452],
    [10, 1, 0.2782],
    [1, 10, 0.9452],
  ]) {
    await apply(page, { "terrain.Material.heightFactor": heightFactor, "terrain.Transform.scale.y": exaggeration });
    // One shade across the whole cell, and white on the level ground beside it.
    for (const [x, expected] of [
      [0.3, shade],
      [2.6, shade],
      [3.2, 1],
    ]) {
      const { color, position } = await probeAt(page, x, 1, 8);
      expectNear(color, Array(3).fill(expected), 0.0005);
      expectNear(position[1] / exaggeration, Math.min(1, x / 2.896), 0.005);
    }
  }
});

test("replace shows the texel, modulate shades it, and nearest and linear filter it without bleeding", async () => {
  const page = await openEngine("oregon", { ...SMALL, edits: BARE });
  const colorAt = async (keys, s, t) => (await press(page, keys), (await probeAt(page, ...placeOf(s, t), 4)).color);
  const [column, row] = [224, 140];
  const [shade] = await colorAt("1", column + 0.5, row + 0.5);
  expect(shade).toBeLessThan(0.98);
  expectNear(await colorAt("2", column + 0.5, row + 0.5), texel(column, row), 0.004);
  expectNear(
    await colorAt("3", column + 0.5, row + 0.5),
    texel(column, row).map((part) => part * shade),
    0.004,
  );

  const [here, next] = [texel(column, row), texel(column + 1, row)];
  expect(Math.abs(here[0] - next[0])).toBeGreaterThan(0.03);
  expectNear(
    await colorAt("2", column + 0.9, row + 0.5),
    here.map((part, i) => 0.6 * part + 0.4 * next[i]),
    0.004,
  );
  expectNear(await colorAt("f", column + 0.9, row + 0.5), here);

  expectNear(await colorAt("f", 0.02, 0.02), texel(0, 0), 0.004);
  expectNear(await colorAt("2", 100.5, 183.7), texel(100, 183), 0.004);
  // From far away, a mipmap would blur the texel into its neighbours.
  expectNear((await probeAt(page, ...placeOf(column + 0.5, row + 0.5), 700)).color, here, 0.03);
});

test("the cloud is blended without writing depth, shows the ground through its core, and can be turned off", async () => {
  const page = await openEngine("oregon", { ...SMALL, edits: { ...NO_INSET, "terrain.Material.textureMode": "none" } });
  const [x, , z] = await get(page, "cloud.Transform.position");
  await apply(page, fromAbove(x, z, 200));
  expect(await drawsOf(page)).toMatchObject([
    { blended: false, writesDepth: true },
    { blended: true, writesDepth: false },
  ]);
  const over = async (color) => (await apply(page, { "terrain.Material.color": color }), picture(page));
  const [red, black] = [await over("#ff0000"), await over("#000000")];
  expect(black.at(32, 32)[0]).toBeGreaterThan(150);
  expect(red.at(32, 32)[0] - black.at(32, 32)[0]).toBeGreaterThan(15);
  // It stands out on white ground, which is what level land is without a texture.
  expect((await over("#ffffff")).at(32, 32)[0]).toBeLessThan(225);
  await over("#000000");
  await press(page, "b");
  expect((await picture(page)).at(32, 32)).toEqual([0, 0, 0]);
});

test("the picture, with its view from the cloud, is identical 10 s later, and p pauses and resumes it", async () => {
  const page = await openEngine("oregon", WIDE);
  const first = await picture(page, 3.3);
  expect(difference(first, await picture(page, 13.3))).toBe(0);
  expect(difference(first, await picture(page, 8.3))).toBeGreaterThan(0.02);

  const paused = await get(page, "cloud.Transform.position");
  await frames(page, 3);
  expect(await get(page, "cloud.Transform.position")).toEqual(paused);
  await press(page, "p");
  await expect.poll(() => get(page, "cloud.Transform.position")).not.toEqual(paused);
  await press(page, "p");
  expect(await get(page, "clock.paused")).toBe(true);
});

test("the light and a second camera ride on the cloud", async () => {
  const page = await openEngine("oregon", {
    ...WIDE,
    edits: {
      "terrain.Material.textureMode": "none",
      "terrain.Material.shading": "phong",
      "terrain.Transform.scale.y": 1,
    },
  });
  const cloudAt = async (time) => (await picture(page, time), get(page, "cloud.Transform.position"));
  const [west, east] = [await cloudAt(0), await cloudAt(5)];
  for (const [time, near, far] of [
    [0, west, east],
    [5, east, west],
  ]) {
    await picture(page, time);
    const [lit, dim] = [await probeAt(page, near[0], near[2], 50), await probeAt(page, far[0], far[2], 50)];
    expect(lit.color[0]).toBeGreaterThan(3 * dim.color[0]);
    // The middle of the inset looks at the ground due north of the cloud.
    const [left, bottom, width, height] = await get(page, "rider.Camera.viewport");
    const { position } = await page.evaluate(
      ([x, y]) => window.ridgeline.probe(x, y),
      [left + width / 2, 1 - bottom - height / 2],
    );
    expectNear(position[0], near[0], 10);
    expect(position[2]).toBeLessThan(near[2] - 50);
  }
});

test("orthographic keeps the far and near edges equally long, and perspective does not", async () => {
  const page = await openEngine("oregon", { ...WIDE, edits: { ...BARE, "terrain.Transform.scale.y": 1 } });
  const spread = async () => {
    const [far, near] = await page.evaluate(() => [0.35, 0.65].map((y) => window.ridgeline.probe(0.7, y).position[0]));
    return far / near;
  };
  expect(await spread()).toBeGreaterThan(1.2);
  await press(page, "i");
  expectNear(await spread(), 1);
});

test("the player names the level in the page title, and shows the graphs and the inset until they are turned off", async () => {
  const page = await openPlayer("?level=oregon", { viewport: { width: 800, height: 400 } });
  await apply(page, { "clock.paused": true });
  await expect.poll(() => page.title()).toContain("Oregon");
  const shown = () =>
    Promise.all(["The cloud", "From the cloud"].map((text) => page.getByText(text, { exact: true }).isVisible()));
  await expect.poll(shown).toEqual([true, true]);
  await press(page, "g u");
  await expect.poll(shown).toEqual([false, false]);
});
