import { encode } from "fast-png";
import { expect, test } from "vitest";
import { fetchSidecars } from "../../../engine/formats/fetch-sidecars.ts";
import { CORNER, discDrape, geoTiff, GREEN, HALVES, hill, keysOf, RED, SUMMIT } from "../../bench/formats/maps.ts";
import { tiff } from "../../bench/formats/tiff-writer.ts";
import { utf8 } from "../../bench/formats/writers.ts";
import { loadLayers } from "./layers.ts";
import { notesOf, open } from "./reading.ts";

const HILL = { "hill.tif": geoTiff(hill) };
const BLUE = [0, 0, 255];
const drapeOf = async (drapes, options, tiles = HILL) => (await loadLayers(tiles, drapes, options)).drape;
const plain = (color, options) => geoTiff(() => color, { Type: Uint8Array, ...options });
const png = (...pixels) =>
  encode({ width: pixels.length, height: 1, channels: pixels[0].length, data: Uint8Array.from(pixels.flat()) });

/** The texel that the renderer shows at a point of the hill, whose texture runs between its outer samples. */
function texelAt({ data: { width, height, data, covers = [0, 0, 1, 1] } }, x, y) {
  const [s, t] = [(x - CORNER[0] - 15) / 1890, 1 - (CORNER[1] - 15 - y) / 1890];
  const [u, v] = [(s - covers[0]) / (covers[2] - covers[0]), (t - covers[1]) / (covers[3] - covers[1])];
  if (Math.min(u, v) < 0 || Math.max(u, v) > 1) return "absent";
  const at = 4 * (Math.floor((1 - v) * height) * width + Math.floor(u * width));
  return data[at + 3] === 0 ? "absent" : [...data.subarray(at, at + 3)];
}

test.each([HILL, HALVES])("a wider drape in another system puts its disc on the summit (%#)", async (tiles) => {
  const drape = await drapeOf({ "disc.tif": discDrape() }, {}, tiles);
  for (let turn = 0; turn < 6.2; turn += 0.4) {
    const at = (radius) => texelAt(drape, SUMMIT[0] + radius * Math.cos(turn), SUMMIT[1] + radius * Math.sin(turn));
    expect([at(200), at(280)]).toEqual([RED, GREEN]);
  }
  expect(notesOf(drape)).toContain("disc.tif is placed from EPSG:3857");
});

test("a small, fine drape keeps its detail, and is absent elsewhere", async () => {
  const stripes = (x) => (Math.floor(x) % 2 ? RED : BLUE);
  const drape = await drapeOf({
    "drone.tif": geoTiff(stripes, { step: 1, size: [1100, 8], corner: SUMMIT, Type: Uint8Array }),
  });
  expect([drape.data.width, drape.data.height]).toEqual([1100, 8]);
  const along = [-40.5, 0.5, 1.5, 2.5].map((east) => texelAt(drape, SUMMIT[0] + east, SUMMIT[1] - 3.5));
  expect(along).toEqual(["absent", RED, BLUE, RED]);
});

test("the finer of several lies on top, its no-data shows the one beneath, and neighbours leave no gap", async () => {
  const ring = (x, y) => (Math.hypot(x - SUMMIT[0], y - SUMMIT[1]) < 100 ? [0, 0, 0] : RED);
  const drape = await drapeOf({
    "ring.tif": geoTiff(ring, { step: 10, corner: [600_400, 4_999_500], Type: Uint8Array, tags: { 42113: "0" } }),
    "west.tif": plain(GREEN, { size: [32, 64] }),
    "east.tif": plain(BLUE, { size: [32, 32], corner: [600_960, CORNER[1]] }),
  });
  const points = [SUMMIT, [SUMMIT[0], SUMMIT[1] + 200], [601_500, 4_999_500], [601_500, 4_998_500]];
  expect(points.map((point) => texelAt(drape, ...point))).toEqual([GREEN, RED, BLUE, "absent"]);
  const seam = Array.from({ length: 40 }, (_, i) => texelAt(drape, 600_940 + i, 4_999_900));
  expect(seam).not.toContain("absent");
});

test("a world file places a picture, and transparent pixels lend no colour to their neighbours", async () => {
  const sidecars = { "map.pgw": utf8("960\n0\n0\n-1920\n600480\n4999040\n") };
  const drape = await drapeOf({ "map.png": png([...RED, 255], [...BLUE, 0]) }, { sidecars });
  const along = [600_100, 600_960, 601_800].map((x) => texelAt(drape, x, 4_999_000));
  expect(along).toEqual([RED, RED, "absent"]);
});

test("a world map drapes a small terrain", async () => {
  const pixels = Uint8Array.from({ length: 3 * 36 * 18 }, (_, i) => ((i / 3) % 36 < 18 ? RED : BLUE)[i % 3]);
  const world = tiff(36, 18, pixels, { channels: 3, step: [10, 10], corner: [-180, 90], keys: keysOf(4326) });
  expect(texelAt(await drapeOf({ "world.tif": world }), ...SUMMIT)).toEqual(RED);
});

test("only a picture with no coordinates is stretched, and one that misses is refused with both extents", async () => {
  expect([...(await drapeOf({ "a.png": png(RED, BLUE) })).data.data]).toEqual([...RED, 255, ...BLUE, 255]);
  const far = { "far.tif": plain(RED, { corner: [700_000, 4_000_000] }) };
  await expect(drapeOf(far)).rejects.toThrow(/^far\.tif misses .* 36\.1\d+° N.*hill\.tif covers 45\.1\d+° N.*"fit"/);
  expect(texelAt(await drapeOf(far, { assume: { fit: "stretch" } }), ...SUMMIT)).toEqual(RED);
  const unplaced = await drapeOf(far, {}, { "grid.csv": utf8("1,2\n3,5\n") });
  expect(notesOf(unplaced)).toContain("since the terrain has no coordinates");
});

const picture = (bytes, corrections) => open("scene.tif", bytes, { as: "picture", corrections });
const eastward = (x) => (x - CORNER[0]) / 1920;
const pixelOf = ({ data }, column) => [...data.data.subarray(4 * column, 4 * column + 4)];

test.each([Uint16Array, Int16Array, Float32Array])("deep colour is stretched, and keeps its hue (%o)", async (Type) => {
  const bytes = geoTiff((x) => (eastward(x) < 0.02 ? [0, 0, 0] : [1000, 1400, 700].map((v) => v * (1 + eastward(x)))), {
    Type,
  });
  const reading = await picture(bytes);
  const [outside, dark, [r, g, b]] = [0, 1, 63].map((column) => pixelOf(reading, column));
  expect([outside[3], dark[2], g, r > b && r < g]).toEqual([0, 0, 255, true]);
  expect(notesOf(reading)).toMatch(/stretched from black to white over 71\d.* to 27\d\d/);
  expect(pixelOf(await picture(bytes, { stretch: [0, 1000] }), 63)).toEqual([255, 255, 255, 255]);
});

test.each([
  [4, "", [3, 2, 1]],
  [6, "", [3, 2, 1]],
  [11, "", [4, 3, 2]],
  [4, "NIR Red Green Blue", [2, 3, 4]],
  [4, "B8 B4 B3 B2", [2, 3, 4]],
  [6, "B1 B2 B3 B4 B5 B7", [3, 2, 1]],
])("%i bands named '%s' are shown as %j", async (count, names, bands) => {
  const items = names
    .split(" ")
    .map((name, i) => `<Item name="DESCRIPTION" sample="${i}" role="description">${name}</Item>`);
  const tags = { 42112: `<GDALMetadata>${items.join("")}</GDALMetadata>` };
  const bytes = geoTiff(() => Array.from({ length: count }, (_, i) => (i + 1 === bands[0] ? 900 : 1)), {
    Type: Uint16Array,
    tags,
  });
  const reading = await picture(bytes, { stretch: [1, 900] });
  expect([reading.assumptions.find(({ used }) => used.bands).used.bands, pixelOf(reading, 0)]).toEqual([
    bands,
    [...RED, 255],
  ]);
  expect(pixelOf(await picture(bytes, { stretch: [1, 900], bands: bands.toReversed() }), 0)).toEqual([...BLUE, 255]);
  await expect(picture(bytes, { bands: [1, 2, 12] })).rejects.toThrow(`it has ${count} bands`);
});

test("adjacent scenes share one stretch", async () => {
  const scene = (east) =>
    geoTiff((x, y) => Array(3).fill(1000 + (CORNER[1] - y) + eastward(x) * 500), {
      Type: Uint16Array,
      size: [32, 64],
      corner: [CORNER[0] + east, CORNER[1]],
    });
  const drape = await drapeOf({ "west.tif": scene(0), "east.tif": scene(960) });
  const [[west], [east]] = [600_940, 600_980].map((x) => texelAt(drape, x, 4_999_000));
  expect(Math.abs(east - west)).toBeLessThan(4);
});

test("a server is asked once for a plain picture's sidecars, and its fallback page is not taken for one", async () => {
  const asked = [];
  const from = (files, fallback) => async (address) => {
    asked.push(address);
    return files[address] ?? fallback ?? Promise.reject(new Error("404"));
  };
  expect([(await fetchSidecars("a/map.png", new Map(), from({}))).size, asked]).toEqual([0, ["a/map.pgw"]]);
  const found = await fetchSidecars("a/dem.asc", new Map(), from({ "a/dem.prj": utf8("GEOGCS[]") }, utf8("<html>")));
  expect([...found.keys()]).toEqual(["dem.prj"]);
});
