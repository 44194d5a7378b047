import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { landscape } from "../../bench/formats/samples.ts";
import { tiff } from "../../bench/formats/tiff-writer.ts";
import { bytesOf, grid, utf8 } from "../../bench/formats/writers.ts";
import { dataOf, notesOf, open, readRows } from "./reading.ts";

const swapped = (samples) => bytesOf(Buffer.from(samples.slice().buffer).swap16());
const sameHeights = (field, samples) =>
  field.heights.length === samples.length && field.heights.every((h, i) => h === Math.fround(samples[i]));

describe("GeoTIFF", () => {
  const projected = { step: [30, 20], corner: [500000, 4000000], keys: { 1024: 1 } };
  const flat = grid(Float32Array, 3, 2, () => 100);

  test.each(
    [
      [Int16Array, {}],
      [Uint16Array, { compression: "deflate", tile: 16 }],
      [Float32Array, { compression: "deflate", tile: 128 }],
      [Int32Array, { compression: "lzw" }],
      [Float32Array, { compression: "lzw", tile: 128 }],
      [Float64Array, { big: true }],
    ].map(([Type, options]) => [Type.name, options, Type]),
  )("%s %j", async (_, options, Type) => {
    const samples = grid(Type, 150, 70, landscape);
    const { format, data } = await open("a.tif", tiff(150, 70, samples, { ...projected, ...options }));
    expect([format, data.width, data.cellSize, data.metresPerUnit]).toEqual(["GeoTIFF", 150, [30, 20], 1]);
    expect(sameHeights(data, samples)).toBe(true);
  });

  describe("deflated strips that are large enough to stream", () => {
    const samples = grid(Float32Array, 600, 11, landscape);
    const file = tiff(600, 11, samples, { compression: "deflate" });

    test("end with a short one", async () => {
      expect(sameHeights(await dataOf("a.tif", file), samples)).toBe(true);
    });

    test("report a flipped bit", async () => {
      await expect(open("a.tif", file.with(3000, file[3000] ^ 1))).rejects.toThrow("damaged");
    });
  });

  test("a strip with too few samples is reported", async () => {
    const file = tiff(3, 2, flat, { tags: { 279: Uint32Array.of(21) } });
    await expect(open("a.tif", file)).rejects.toThrow("a block has too few samples");
  });

  test("LZW runs that refer to themselves", async () => {
    const samples = grid(Int16Array, 500, 9, (x) => (x < 400 ? 0 : 7));
    expect(sameHeights(await dataOf("a.tif", tiff(500, 9, samples, { compression: "lzw" })), samples)).toBe(true);
  });

  test("a big-endian file with a predictor", async () => {
    // 2 x 2 signed 16-bit, each row as its first value and a difference that carries.
    const fields = { 256: 2, 257: 2, 258: 16, 259: 1, 262: 1, 273: 8, 279: 8, 284: 1, 317: 2, 339: 2 };
    const entries = Object.entries(fields).flatMap(([tag, value]) => [tag, 3, 0, 1, value, 0]);
    const file = swapped(Uint16Array.of(0x4d4d, 42, 0, 16, 250, 10, 1000, -300, 10, ...entries, 0, 0));
    expect(await readRows("a.tif", file)).toEqual([
      [250, 260],
      [1000, 700],
    ]);
  });

  test.each([
    ["-9999", -9999],
    ["-32768", -32768],
    ["-3.4028234663852886e+38", -3.4028234663852886e38],
    ["-3.40282e+38", -3.4028234663852886e38],
    ["nan", NaN],
  ])("no-data %s", async (declared, stored) => {
    const file = tiff(3, 2, Float32Array.of(stored, 2, 3, 4, stored, 7), { ...projected, tags: { 42113: declared } });
    expect(await dataOf("a.tif", file)).toMatchObject({ min: 2, max: 7, mean: 4, missing: 2 });
  });

  test.each([
    ["degrees", { step: [0.000277778, 0.000277778], corner: [7, 45], keys: { 1024: 2 } }, [21.9, 30.9], 1],
    ["feet", { step: [100, 100], keys: { 1024: 1, 3076: 9003 } }, [30.5, 30.5], 0.3048],
    ["feet, with heights in metres", { step: [100, 100], keys: { 1024: 1, 3076: 9002, 4099: 9001 } }, [30.5, 30.5], 1],
    ["Web Mercator at latitude 60", { step: [10, 10], corner: [0, 8399738], keys: { 1024: 1, 3072: 3857 } }, [5, 5], 1],
  ])("a map in %s has true proportions", async (_, options, cellSize, metresPerUnit) => {
    const field = await dataOf("a.tif", tiff(3, 2, flat, options));
    expect([field.cellSize.map((side) => +side.toFixed(1)), field.metresPerUnit]).toEqual([cellSize, metresPerUnit]);
  });

  test("a south-up file is turned, and scale and offset apply", async () => {
    const metadata =
      '<GDALMetadata><Item name="SCALE" sample="0">0.5</Item><Item name="OFFSET" sample="0">10</Item></GDALMetadata>';
    const file = tiff(2, 2, Int16Array.of(2, 4, 6, -1), { step: [1, -1], tags: { 42112: metadata, 42113: "-1" } });
    expect(await readRows("a.tif", file)).toEqual([
      [13, NaN],
      [11, 12],
    ]);
  });

  test("a colour TIFF is a picture, and a float one is not", async () => {
    const { data } = await dataOf("a.tif", tiff(2, 1, Uint8Array.of(1, 2, 3, 4, 5, 6), { channels: 3 }), {
      as: "picture",
    });
    expect([...data]).toEqual([1, 2, 3, 255, 4, 5, 6, 255]);
    await expect(open("a.tif", tiff(3, 2, flat), { as: "picture" })).rejects.toThrow("a.tif is heights, not a picture");
  });
});

describe("SRTM", () => {
  const samples = grid(Int16Array, 121, 121, (x, y) => (x === 5 && y === 5 ? -32768 : x - 3 * y));

  test("takes its place from its name", async () => {
    const field = await dataOf("S61E007.hgt", swapped(samples));
    expect(field).toMatchObject({ width: 121, min: -360, max: 120, missing: 1, metresPerUnit: 1 });
    expect(field.cellSize.map(Math.round)).toEqual([458, 929]);
  });

  test("reads from a zip with other things in it", async () => {
    const file = zipSync({
      "readme.txt": utf8("hello"),
      "__MACOSX/._N45W122.hgt": new Uint8Array(99999),
      "a/N45W122.hgt": swapped(samples),
    });
    const reading = await open("download.zip", file);
    expect(reading.data).toMatchObject({ width: 121, max: 120 });
    expect(notesOf(reading)).toMatch(/Read a\/N45W122.hgt.*Cells are 651.32 x 926.18 m/);
  });
});

describe("raw heights", () => {
  const hills = (x, y) => landscape(3 * x, 3 * y);

  test.each([
    ["16-bit", grid(Uint16Array, 65, 65, (x, y) => hills(x, y) * 20), bytesOf, 65],
    ["big-endian", grid(Uint16Array, 65, 65, (x, y) => hills(x, y) * 20), swapped, 65],
    ["signed", grid(Int16Array, 65, 65, (x, y) => hills(x, y) - 1700), bytesOf, 65],
    ["8-bit", grid(Uint8Array, 128, 128, (x, y) => hills(x, y) / 12), bytesOf, 128],
    ["float", grid(Float32Array, 64, 64, hills), bytesOf, 64],
    ["twice as wide as high", grid(Uint16Array, 128, 64, (x, y) => hills(x, y) * 20), bytesOf, 128],
    ["oblong", grid(Uint16Array, 90, 140, (x, y) => hills(x, y) * 20), bytesOf, 90],
    ["flat", grid(Uint16Array, 33, 33, () => 32768), bytesOf, 33],
  ])("%s is told from the data", async (_, samples, store, width) => {
    const field = await dataOf("a.raw", store(samples));
    expect(field.width).toBe(width);
    expect(sameHeights(field, samples)).toBe(true);
  });

  test("the name or corrections give the layout", async () => {
    const file = bytesOf(Uint16Array.of(1, 2, 3, 4, 5, 6));
    expect(await readRows("map_3x2.r16", file)).toEqual([
      [1, 2, 3],
      [4, 5, 6],
    ]);
    const corrections = { width: 2, sample: "int16", byteOrder: "big" };
    expect((await readRows("a.raw", file, { corrections }))[0]).toEqual([256, 512]);
    await expect(open("a.raw", file)).rejects.toThrow(/^a.raw: 12 bytes make no square.*"width"/);
  });
});
