// What stays and what goes when new files come to a level, or to one that the released version saved.

import { readFileSync } from "node:fs";
import { afterAll, expect, test, vi } from "vitest";
import { reelOf } from "../../../engine/animation/film.ts";
import { property } from "../../../engine/core/property.ts";
import { upgradeLevel } from "../../../engine/editor/import/upgrade.ts";
import { loadReport } from "../../../engine/editor/load-report.ts";
import { setAttribution } from "../../../engine/editor/tiles/source.ts";
import { dryRun, hostOnDisk } from "../../../game/cli/dry-run.ts";
import { gatherInput } from "../../../game/cli/input.ts";
import { plainQuery } from "../../../game/cli/play.ts";
import { openFiles } from "../../../game/open-files.ts";
import { convert, CORNER, geoTiff, hill } from "../../bench/formats/maps.ts";
import { geoJson } from "../../bench/formats/routes.ts";
import { utf8 } from "../../bench/formats/writers.ts";

// The command looks for shipped files in its build, and these tests run from the source.
vi.mock("../../../game/cli/site.ts", () => ({
  SITE: process.cwd(),
  levelFileOf: (id) => (["flyover", "bezier"].includes(id) ? `levels/${id}.json` : undefined),
}));
// Unit tests share their modules, so the stand-in needs fresh ones, and must not leave them behind.
vi.hoisted(() => vi.resetModules());
afterAll(() => void vi.resetModules());

const HILL = geoTiff(hill);
const WALK = utf8(geoJson([[100, 1800].map((x) => convert([CORNER[0] + x, CORNER[1] - 500], 32610, 4326))]));
const PICTURE = readFileSync("assets/cards/flyover.jpg");
const MUSIC = "assets/sounds/wind.wav";

const get = ({ world }, path) => property(world, path).read();
const drop = (host, files) =>
  openFiles(
    host,
    Object.entries(files).map(([name, bytes]) => ({ name, bytes: new Uint8Array(bytes) })),
  );

test("a title stays while the film is about the same thing", async () => {
  const host = hostOnDisk(undefined, 64);
  await host.load("flyover");
  const titleAfter = async (files) => {
    await host.apply({ "overlay.Title.text": "Mine" });
    await drop(host, files);
    return get(host, "overlay.Title.text");
  };
  expect(await titleAfter({ "a.tif": HILL })).toBe("Mine");
  expect(await titleAfter({ "b.tif": HILL })).toBe("");
  expect(await titleAfter({ "a.geojson": WALK })).toBe("Mine");
  expect(await titleAfter({ "finer.tif": HILL, "drape.jpg": PICTURE })).toBe("Mine");
  expect(await titleAfter({ "b.geojson": WALK })).toBe("");
});

test("the load report says when much of a route is off the terrain", async () => {
  const host = hostOnDisk(undefined, 64);
  await drop(host, { "a.tif": HILL, "a.geojson": WALK });
  expect(loadReport(host.world).join()).not.toContain("is filmed");
  const long = geoJson([[100, 9000].map((x) => convert([CORNER[0] + x, CORNER[1] - 500], 32610, 4326))]);
  await drop(host, { "b.geojson": utf8(long) });
  expect(loadReport(host.world).join()).toMatch(/Only 1\.[78]\d km is filmed/);
});

test("the load report says that a Bezier grid is drawn as written", async () => {
  const host = hostOnDisk(undefined, 64);
  await drop(host, { "grid.txt": utf8("3 2\n1 2 3\n4 5 6\n") });
  expect(loadReport(host.world).join()).toMatch(/Heights are in patch units, as written\.$/);
});

test("each credit lasts as long as its data", async () => {
  const host = hostOnDisk(undefined, 64);
  await drop(host, { "a.tif": HILL, "a.jpg": PICTURE });
  const creditsAfter = async (files) => {
    await setAttribution(host, { sources: "Survey", imagery: "Satellite" });
    await drop(host, files);
    return [get(host, "overlay.Credit.sources"), get(host, "overlay.Credit.imagery")];
  };
  expect(await creditsAfter({ "a.geojson": WALK })).toEqual(["Survey", "Satellite"]);
  expect(await creditsAfter({ "b.jpg": PICTURE })).toEqual(["Survey", ""]);
  expect(await creditsAfter({ "a.tif": HILL })).toEqual(["", "Satellite"]);
  expect(await creditsAfter({ "b.tif": HILL })).toEqual(["", ""]);
});

test("a released flyover takes a terrain, a route and music, and films the whole route in its own look", async () => {
  const saved = { "terrain.zip": readFileSync("tests/released/terrain.zip") };
  const more = { "a.tif": HILL, "a.geojson": WALK, "a.wav": readFileSync(MUSIC) };
  for (const drops of [[saved, more], [{ ...saved, ...more }]]) {
    const host = hostOnDisk(undefined, 64);
    for (const files of drops) await drop(host, files);
    expect(reelOf(host.world)).toMatchObject({ seconds: 27, tracks: [] });
    expect([get(host, "sun.Light.elevation"), get(host, "music.Music.source")]).toEqual([
      35,
      expect.stringMatching(/a\.wav$/),
    ]);
  }
});

test.each(["level.json", "run.json", "terrain.zip", "model.zip"])(
  "the released %s takes --title and music",
  async (name) => {
    const host = await dryRun(await gatherInput([`tests/released/${name}`, MUSIC], { title: "Mine" }));
    expect([get(host, "overlay.Title.text"), get(host, "music.Music.source")]).toEqual([
      "Mine",
      expect.stringMatching(/wind\.wav$/),
    ]);
  },
);

test.each([[[]], [[MUSIC]]])("--assume adds to the corrections of a saved level's heights, with %j", async (more) => {
  const host = await dryRun(
    await gatherInput(["tests/released/terrain.zip", ...more], { assume: [["cellSize", "30"]] }),
  );
  expect(get(host, "terrain.Mesh.assume")).toEqual({ units: "feet", cellSize: [30, 30] });
});

test.each([
  { title: "Mine" },
  { title: "" },
  { credit: "Me" },
  { units: "imperial" },
  { label: [] },
  { subject: { lat: 1, lon: 2 } },
  { keys: ["2"] },
])("play passes %j on to a shipped level", async (flags) => {
  expect(plainQuery(await gatherInput(["flyover"], {}), {})).toBe("?level=flyover");
  expect(plainQuery(await gatherInput(["flyover"], flags), flags)).toBeUndefined();
  await expect(gatherInput([], flags)).rejects.toThrow(`--${Object.keys(flags)[0]} needs a level`);
});

test("an upgrade keeps a level's lines, is made once, and leaves other levels alone", async () => {
  const saved = { name: "level.json", text: `\uFEFF// Mine\n${readFileSync("tests/released/level.json", "utf8")}` };
  const upgraded = await upgradeLevel(saved);
  const lineOf = ({ text }) => text.split("\n").findIndex((line) => line.includes('"clock.paused": '));
  expect([upgraded.text.includes('"Music"'), lineOf(upgraded)]).toEqual([true, lineOf(saved)]);
  expect(await upgradeLevel(upgraded)).toBe(upgraded);
  const newer = saved.text.replace('"version": 1,', '"version": 1, "saveVersion": 2,');
  for (const text of [newer, '{ "version": 1, "entities": [] }'])
    expect(await upgradeLevel({ name: "level.json", text })).toMatchObject({ text });
});
