// Tiles and drapes give the same picture however they arrive.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { decode, encode } from "fast-png";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { CORNER, discDrape, geoTiff, HALVES, hill, RED, SUMMIT } from "../../bench/formats/maps.ts";
import { utf8 } from "../../bench/formats/writers.ts";
import { drop, opened, openSmall, SMALL, textOf } from "../player/stage.ts";
import { saveLevel } from "../studio/stage.ts";
import { folderWith, run } from "../support/command.ts";
import { get, openEngine, reloadWhenStored } from "../support/pages.ts";
import { difference, picture } from "../support/pictures.ts";

const SIDE = 128;
/** The terrain from straight above, filling the picture, with north up. Its own ground is blue. */
const fromAbove = (source = "", texture = "") => ({
  version: 1,
  slots: SMALL.slots,
  entities: [
    {
      name: "terrain",
      Mesh: { shape: "terrain", source, size: 2 },
      Material: {
        texture,
        shading: "unlit",
        colorBy: "ramp",
        ramp: [
          [0, "#000080"],
          [1, "#0000ff"],
        ],
      },
    },
    { Transform: { position: [0, 57.3, 0], rotation: [-90, 0, 0] }, Camera: { fov: 2, aim: "rotation" } },
  ],
});
const VIEW = { viewport: { width: SIDE, height: SIDE } };
const pixelAt = (shown, x, y) => shown.at((SIDE * (x - CORNER[0] - 15)) / 1890, (SIDE * (CORNER[1] - 15 - y)) / 1890);
const strongest = (color) => "rgb"[color.indexOf(Math.max(...color))];
const PATCH = geoTiff(() => RED, { size: [16, 16], corner: [601_200, 4_998_800], Type: Uint8Array });
const DISC = discDrape();

test("two halves give the picture of the whole, the disc lies on the summit, and the ground shows around a patch", async () => {
  const files = { ...HALVES, "hill.tif": geoTiff(hill), "disc.tif": DISC, "patch.tif": PATCH };
  const page = await openEngine(fromAbove("hill.tif"), { files, ...VIEW });
  const after = async (path, value) => (
    await page.evaluate((all) => ridgeline.set(...all), [path, value]),
    picture(page)
  );
  const whole = await picture(page);
  expect(difference(await after("terrain.Mesh.source", Object.keys(HALVES)), whole)).toBe(0);

  const points = [
    SUMMIT,
    [SUMMIT[0] + 300, SUMMIT[1]],
    [601_440, 4_998_560],
    [601_440, 4_999_900],
    [601_800, 4_998_560],
  ];
  const hues = (shown) => points.map((point) => strongest(pixelAt(shown, ...point))).join("");
  expect(hues(await after("terrain.Material.texture", "disc.tif"))).toBe("rgggg");
  expect(hues(await after("terrain.Material.texture", "patch.tif"))).toBe("bbrbb");
  expect(hues(await after("terrain.Material.texture", ["patch.tif", "disc.tif"]))).toBe("rgggg");
});

/** A red picture of the hill's north-west quarter, placed by a world file. */
const MAP = {
  "map.png": encode({ width: 2, height: 1, channels: 3, data: Uint8Array.of(...RED, ...RED) }),
  "map.pgw": utf8("480\n0\n0\n-960\n600240\n4999520\n"),
};
const CLUTTER = {
  "west.tif.ovr": geoTiff(() => 0),
  "west.tif.aux.xml": utf8("<PAMDataset></PAMDataset>"),
  "west_num.tif": geoTiff(() => 1, { step: 10 }),
  "west_thumb.png": MAP["map.png"],
  "about.txt": utf8("Heights of a hill."),
  "index.pdf": utf8("%PDF"),
};
const FILES = { ...HALVES, ...MAP };

test("loose files, a folder, a zip and a level file give one picture on the command line", async () => {
  const inFolder = Object.entries({ ...FILES, ...CLUTTER }).map(([name, bytes]) => [`gis/${name}`, bytes]);
  const cwd = folderWith({
    ...Object.fromEntries(inFolder),
    "gis.zip": zipSync(Object.fromEntries(inFolder)),
    "empty.json": fromAbove(),
    "named.json": fromAbove(["gis/west.tif", "gis/east.tif"], "gis/map.png"),
  });
  const pictures = [];
  for (const input of [
    "empty.json gis/west.tif gis/east.tif gis/map.png",
    "empty.json gis",
    "empty.json gis.zip",
    "named.json",
  ]) {
    const { stderr } = await run(cwd, `shot ${input} -o a.png --overwrite --software --size ${SIDE}x${SIDE}`);
    expect([input, stderr]).toEqual([input, ""]);
    pictures.push(readFileSync(join(cwd, "a.png")));
  }
  const { data, channels } = decode(pictures[0]);
  const hue = (x, y) => strongest([...data.subarray(channels * (y * SIDE + x))].slice(0, 3));
  expect([hue(30, 30), hue(100, 30), hue(30, 100)]).toEqual(["r", "b", "b"]);
  expect(pictures.map((each) => each.equals(pictures[0]))).toEqual([true, true, true, true]);
  expect(await run(cwd, "check named.json")).toMatchObject({ status: 0 });
});

test("dropped tiles and drapes outlast a drape that misses, a reload and a save, and can be corrected", async () => {
  const page = await openSmall(fromAbove("ridgeline:bezier/example.txt"));
  await drop(page, FILES);
  await expect.poll(textOf(page, ".report")).toMatch(/west\.tif and 1 more.*64 x 64.*map\.png/s);
  await opened(page);
  const placed = await picture(page);
  await drop(page, { "far.tif": geoTiff(() => RED, { corner: [700_000, 4_000_000], Type: Uint8Array }) });
  await expect.poll(textOf(page, ".error")).toMatch(/far\.tif misses the terrain.*36\.1.*45\.1/);
  expect(difference(await picture(page), placed)).toBe(0);

  await page.waitForFunction(() => history.state?.work);
  await reloadWhenStored(page);
  await page.locator(".level-ui").waitFor();
  expect(difference(await picture(page), placed)).toBe(0);

  const { name, bytes } = await saveLevel(page);
  await drop(page, { [name]: bytes });
  await expect.poll(() => get(page, "terrain.Material.texture")).toMatch(/data\/map\.png$/);
  expect(difference(await picture(page), placed)).toBe(0);

  await page.locator(".report summary").last().click();
  await page.getByLabel("Fit").selectOption("stretch");
  await expect.poll(async () => difference(await picture(page), placed)).toBeGreaterThan(0.2);
});
