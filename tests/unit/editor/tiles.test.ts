import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { encode } from "fast-png";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { downloadImagery, downloadTerrain, terrainTileCount } from "../../../engine/editor/tiles/download.ts";
import { areaOf } from "../../../engine/editor/tiles/grid.ts";
import { PUBLIC_TERRAIN, terrainCredit, tileUrl } from "../../../engine/editor/tiles/source.ts";
import { Assets, filesOf } from "../../../engine/core/assets.ts";
import { placeToGrid } from "../../../engine/geo/georeference.ts";
import { readFile } from "../../../engine/formats/read.ts";
import { gatherWithTiles } from "../../../game/cli/tiles.ts";
import { heightAt, serveTiles, terrariumTile, WALK } from "../../browser/support/tile-server.ts";

const around = (lat, lon) => ({ west: lon, east: lon, south: lat, north: lat });
const PEAK = around(47.05, 12.7);
const [CENTRE, CORNER] = ["13/4384/2879", "13/4383/2877"];
const QUICK = { timeoutMs: 1000 };
const answer = (response, status, body, headers) => !!response.writeHead(status, headers).end(body);

async function opened({ files, corrections }, more = {}) {
  const assets = new Assets(() => Promise.reject(new Error("No network.")));
  for (const { name, bytes } of files) assets.files.set(name, bytes);
  const names = files.filter(({ slot }) => slot).map(({ name }) => name);
  const request = { ...filesOf(names), as: "heights", corrections, ...more };
  await assets.load([request]);
  return assets.reading(request).data;
}

test.each([
  [47.05, 12.7],
  [-16.8, 179.99],
  [-16.8, -179.99],
  [78, -20],
])("the tiles around %d, %d make one terrain with the server's heights in their places", async (lat, lon) => {
  const server = await serveTiles();
  const terrain = await opened(await downloadTerrain(server.template, around(lat, lon)));
  expect(server.asked).toHaveLength(terrainTileCount(around(lat, lon)));
  expect(server.mostAtOnce).toBeLessThanOrEqual(4);
  expect([terrain.missing, terrain.width * terrain.cellSize[0] > 12_000]).toEqual([0, true]);
  for (const offset of [-0.03, 0, 0.03]) {
    const place = { lat: lat + offset, lon: lon + offset };
    const [column, row] = placeToGrid(terrain, place).map(Math.round);
    expect(Math.abs(terrain.heights[row * terrain.width + column] - heightAt(place))).toBeLessThan(lat > 70 ? 120 : 45);
  }
});

test("no route takes more than 64 tiles", () => {
  const [lat, lon] = [85, 180].map((max) => fc.double({ min: -max, max, noNaN: true }));
  const extents = fc
    .tuple(lat, lat, lon, lon)
    .map(([a, b, west, east]) => ({ west, east, south: Math.min(a, b), north: Math.max(a, b) }));
  const isWithinCap = (extent) => terrainTileCount(extent) >= 1 && terrainTileCount(extent) <= 64;
  fc.assert(fc.property(extents, isWithinCap), { seed: 1, numRuns: 500 });
  expect(() => terrainTileCount(around(89, 0))).toThrow("Map tiles end at 85.05 degrees");
});

test("a busy, stalled or broken connection is tried again", async () => {
  const server = await serveTiles(({ name }, response, nth) => {
    if (name === CENTRE && nth < 3) return nth === 1 ? answer(response, 503) : true;
    return name === CORNER && nth === 1 && !!response.destroy();
  });
  expect((await downloadTerrain(server.template, PEAK, QUICK)).warning).toBeUndefined();
  expect(server.asked.filter((name) => name === CENTRE || name === CORNER)).toHaveLength(5);
});

const white = encode({ width: 2, height: 2, channels: 3, data: new Uint8Array(12).fill(255) });

test.each([
  ["refused, with 403,", 1, (response) => answer(response, 403)],
  ["answered 500", 3, (response) => answer(response, 500)],
  ["did not answer in time", 3, (response) => response.write("\x89PNG") || true],
  ["sent a web page", 1, (response) => answer(response, 200, "<!doctype html><p>Sign in")],
  ["sent a picture that cannot be read", 1, (response) => answer(response, 200, terrariumTile(1, 0, 0).slice(0, 200))],
  ["sent a picture that does not hold Terrarium heights", 1, (response) => answer(response, 200, white)],
  ["sent over 8 MB", 1, (response) => answer(response, 200, new Uint8Array(9e6))],
  ["answered with a redirect", 1, (response) => answer(response, 302, "", { Location: "/0/0/0.png" })],
  ["has no terrain tile", 1, (response) => answer(response, 404)],
])("a server that %s is reported", async (cause, attempts, misbehave) => {
  const server = await serveTiles(({ name }, response) => name === CENTRE && misbehave(response));
  const { message } = await downloadTerrain(server.template, PEAK, QUICK).catch((error) => error);
  expect(message).toMatch(new RegExp(`^${server.host} ${cause}.* ${CENTRE}`));
  expect(message).not.toContain("secret");
  expect(server.asked.filter((name) => name === CENTRE)).toHaveLength(attempts);
});

test("a missing tile is reported and has no data, a missing zoom is passed over, and a second run asks for nothing", async () => {
  const server = await serveTiles(
    ({ z, name }, response) => (z > 12 || name === "12/2191/1438") && answer(response, 404),
  );
  const store = new Map();
  const first = await downloadTerrain(server.template, PEAK, { store });
  expect(first.summary).toContain("of zoom 12");
  expect(first.warning).toMatch(/lacks 1 of the \d+ terrain tiles \(12\/2191\/1438\)/);
  const terrain = await opened(first);
  expect([terrain.missing, terrain.min > 990]).toEqual([32 * 32, true]);
  server.asked.length = 0;
  expect(await downloadTerrain(server.template, PEAK, { store })).toEqual(first);
  expect(server.asked).toEqual([]);
});

test("cancelling stops at once, and a source with no tiles gives up soon", async () => {
  const cancel = new AbortController();
  const stalled = await serveTiles(() => (cancel.abort(new Error("Cancelled")), true));
  await expect(downloadTerrain(stalled.template, PEAK, { signal: cancel.signal })).rejects.toThrow("Cancelled");
  expect(stalled.asked.length).toBeLessThanOrEqual(4);
  const empty = await serveTiles((_, response) => answer(response, 404));
  await expect(downloadTerrain(empty.template, PEAK)).rejects.toThrow(
    "has no terrain tiles of this area at zooms 8 to 13",
  );
  expect(empty.asked.length).toBeLessThan(40);
});

test("imagery covers a terrain that is turned against north, with no tile that misses it", async () => {
  const server = await serveTiles();
  const heights = encode({ width: 8, height: 8, channels: 1, data: Uint8Array.from({ length: 64 }, (_, i) => i) });
  const sidecars = new Map([["t.pgw", Buffer.from("1000 1000 1000 -1000 500000 5200000")]]);
  const corrections = { crs: "EPSG:32633" };
  const { data } = await readFile("t.png", heights, { as: "heights", sidecars, corrections });
  const { files } = await downloadImagery(server.template, data);
  expect(server.asked.length).toBeLessThan(100);
  const own = [
    { name: "t.png", bytes: heights },
    { name: "t.pgw", bytes: sidecars.get("t.pgw") },
  ];
  const onto = { source: "t.png", as: "heights", corrections, hasGround: true };
  const drape = await opened({ files: [...files, ...own] }, { as: "picture", onto });
  expect([drape.covers, drape.data.some((value, i) => i % 4 === 3 && value === 0)]).toEqual([undefined, false]);
});

test("addresses and credits follow the source", async () => {
  expect(tileUrl(PUBLIC_TERRAIN, { z: 11, x: 330, y: 790 })).toBe(
    "https://s3.amazonaws.com/elevation-tiles-prod/terrarium/11/330/790.png",
  );
  expect(tileUrl("{s}/{z}/{x}/{-y}", { z: 2, x: 4, y: 0 })).toBe("a/2/0/3");
  expect(terrainCredit(PUBLIC_TERRAIN, areaOf(PEAK))).toMatch(
    /^Terrain: Mapzen, U.S. Geo.*Österreich; .*EU-DEM layers$/,
  );
  expect(terrainCredit(PUBLIC_TERRAIN, areaOf(around(46.2, -121.5)))).not.toContain(";");
  await expect(downloadTerrain("tiles/{z}/{x}/{y}.png", PEAK)).rejects.toThrow("an http or https address");
});

test("the command asks the public server only with --download, and only when it has no terrain", async () => {
  const folder = mkdtempSync(join(tmpdir(), "ridgeline-test-"));
  const asked = [];
  vi.spyOn(console, "log").mockImplementation(() => {});
  vi.spyOn(globalThis, "fetch").mockImplementation(async (url) => {
    const { host, pathname } = new URL(url);
    asked.push(host);
    return new Response(terrariumTile(...pathname.match(/\d+/g).map(Number)));
  });
  onTestFinished(() => (vi.restoreAllMocks(), rmSync(folder, { recursive: true })));
  const [walk, hill] = [join(folder, "walk.gpx"), join(folder, "hill.csv")];
  writeFileSync(walk, WALK);
  writeFileSync(hill, "1,2,3,4\n2,3,4,5\n3,4,5,9\n");

  await gatherWithTiles([walk], {}, folder);
  await gatherWithTiles([walk, hill], { download: true }, folder);
  expect(asked).toEqual([]);
  const { launch } = await gatherWithTiles([walk], { download: true }, folder);
  expect(new Set(asked)).toEqual(new Set(["s3.amazonaws.com"]));
  expect(launch.files.filter(({ slot }) => slot === "heights")).toHaveLength(asked.length);
  expect(launch.attribution.sources).toContain("Mapzen");
});
