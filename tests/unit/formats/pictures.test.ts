import { deflateSync } from "node:zlib";
import { decode } from "fast-png";
import { describe, expect, test } from "vitest";
import { decodeRaster } from "../../../engine/formats/pictures/png.ts";
import { landscape } from "../../bench/formats/samples.ts";
import { bmp, bytesOf, concat, jpeg, png, pngChunk } from "../../bench/formats/writers.ts";
import { dataOf, notesOf, open, readRows } from "./reading.ts";

describe("PNG", () => {
  const ramp = Array.from({ length: 256 }, (_, i) => 30000 + i);
  const profile = concat([Buffer.from("p\0\0"), deflateSync(Buffer.alloc(200))]);

  test.each([
    ["plain", {}],
    ["with gamma", { chunks: [pngChunk("gAMA", [0, 0, 0xb1, 0x8f])] }],
    ["with a colour profile", { chunks: [pngChunk("iCCP", profile)] }],
    ["with alpha 3", { channels: 2 }],
    ["stored as RGBA with alpha 3", { channels: 4 }],
    ["interlaced", { interlaced: true }],
  ])("keeps all 16 bits, %s", async (_, options) => {
    const alpha = options.channels ? options.channels - 1 : -1;
    const file = png(256, 2, (x, _, channel) => (channel === alpha ? 3 : 30000 + x), { depth: 16, ...options });
    expect(await readRows("a.png", file)).toEqual([ramp, ramp]);
    expect(await dataOf("a.png", file)).toMatchObject({ white: 65535, missing: 0 });
  });

  test.each(
    [1, 2, 4, 8].flatMap((depth) => [
      [depth, false],
      [depth, true],
    ]),
  )("scales %i bits to 255, interlaced: %s", async (depth, interlaced) => {
    const top = 2 ** depth - 1;
    const sample = (x, y) => (x * 3 + y * 5 + x * y) & top;
    const rows = await readRows("a.png", png(13, 11, sample, { depth, interlaced }));
    expect(rows).toEqual(
      Array.from({ length: 11 }, (_, y) => Array.from({ length: 13 }, (_, x) => (sample(x, y) * 255) / top)),
    );
  });

  test.each([false, true])("applies a palette and its transparency, interlaced: %s", async (interlaced) => {
    const chunks = [pngChunk("PLTE", [255, 0, 0, 0, 0, 255]), pngChunk("tRNS", [9])];
    const { data } = await dataOf(
      "a.png",
      png(2, 1, (x) => x, { depth: 2, indexed: true, interlaced, chunks }),
      { as: "picture" },
    );
    expect([...data]).toEqual([255, 0, 0, 9, 0, 0, 255, 255]);
  });

  test("takes colour as Rec. 601 luma, and keeps the colours", async () => {
    const field = await dataOf(
      "a.png",
      png(3, 2, (x, _, channel) => (x === channel ? 255 : 0), { channels: 3 }),
    );
    expect([...field.heights.subarray(0, 3)]).toEqual([76.245, 149.685, 29.07].map(Math.fround));
    expect([...field.colors.data.subarray(4, 8)]).toEqual([0, 255, 0, 255]);
  });

  test.each([
    [5, 3],
    [3, 5],
    [2, 2],
    [255, 255],
    [256, 256],
    [257, 257],
  ])("has the right shape and corners at %i x %i", async (width, height) => {
    const rows = await readRows(
      "a.png",
      png(width, height, (x, y) => x + 100 * y, { depth: 16 }),
    );
    expect([rows[0].length, rows.length]).toEqual([width, height]);
    const [east, south] = [width - 1, 100 * (height - 1)];
    expect([rows[0][0], rows[0].at(-1), rows.at(-1)[0], rows.at(-1).at(-1)]).toEqual([0, east, south, east + south]);
  });

  test("a flat picture is exactly flat, with no canvas to disturb it", async () => {
    expect(globalThis.OffscreenCanvas ?? globalThis.document).toBeUndefined();
    expect(
      await dataOf(
        "a.png",
        png(64, 64, () => 77, { channels: 3 }),
      ),
    ).toMatchObject({ min: 77, max: 77, mean: 77 });
  });

  /** A picture's header, with `packed` in place of its pixels. */
  const withData = (file, packed) => concat([file.subarray(0, 33), pngChunk("IDAT", packed), pngChunk("IEND", [])]);
  const blank = png(4, 4, () => 0);
  const fourRows = Uint8Array.from({ length: 20 }, (_, i) => (i % 5) * 10);

  test.each([1, 2, 3, 4])("undoes every filter as another decoder does, with %i channels", async (channels) => {
    const stride = 1 + 9 * channels;
    const rows = Uint8Array.from({ length: 20 * stride }, (_, i) =>
      i % stride ? Math.imul(i * i, 0x9e3779b1) >>> 24 : (4 + 3 * (i / stride)) % 5,
    );
    const file = withData(
      png(9, 20, () => 0, { channels }),
      deflateSync(rows),
    );
    expect([...(await decodeRaster(file)).data]).toEqual([...decode(file).data]);
  });

  test.each([
    ["padding after its data", concat([deflateSync(fourRows), Buffer.alloc(3)])],
    ["a wrong Adler sum", concat([deflateSync(fourRows).subarray(0, -4), Buffer.alloc(4)])],
    ["a row too many", deflateSync(concat([fourRows, Buffer.alloc(5)]))],
  ])("reads with %s", async (_, packed) => {
    expect(await readRows("a.png", withData(blank, packed))).toEqual(Array(4).fill([10, 20, 30, 40]));
  });

  test.each([
    ["it has too little data for its pixels", withData(blank, deflateSync(fourRows.subarray(5)))],
    ["it has far more data than pixels", withData(blank, new Uint8Array(5000))],
    ["a row has the unknown filter 7", withData(blank, deflateSync(fourRows.with(5, 7)))],
    ["it has no palette", png(4, 4, () => 0, { indexed: true })],
    ["colour type 2 cannot have 4 bits", png(4, 4, () => 0, { channels: 3, depth: 4 })],
  ])("says when %s", async (cause, file) => {
    await expect(open("a.png", file)).rejects.toThrow(`a.png: the PNG is damaged (${cause})`);
  });

  test("a flipped bit is reported, not drawn", async () => {
    const file = png(64, 64, (x, y) => x * y);
    file[100] ^= 4;
    await expect(open("a.png", file)).rejects.toThrow("a.png: the PNG is damaged");
  });
});

describe("elevation tiles", () => {
  const codes = { "terrain-rgb": (h) => h * 10 + 100_000, terrarium: (h) => (h + 32768) * 256 };
  const tile = (encoding, heightAt) =>
    png(64, 64, (x, y, c) => (Math.round(codes[encoding](heightAt(x, y))) >> (16 - 8 * c)) & 255, { channels: 3 });
  const terrains = {
    hills: (x, y) => landscape(x, y),
    "a continent": (x, y) => landscape(x * 20, y * 20),
    "whole metres": (x, y) => Math.round(landscape(x * 2, y * 2)),
    seabed: (x, y) => -3 * landscape(x, y),
    "open sea": () => 0,
    "a low coast": (x) => x / 8,
  };

  describe.each(Object.keys(codes))("%s", (encoding) => {
    test.each(Object.entries(terrains))("is recognised for %s", async (_, heightAt) => {
      const field = await dataOf("a.png", tile(encoding, heightAt));
      expect(field).toMatchObject({ metresPerUnit: 1, white: null });
      expect(Math.abs(field.heights[64 * 9 + 33] - heightAt(33, 9))).toBeLessThan(0.06);
    });
  });

  test.each([
    ["a blue-green gradient", (x, y) => [1, x * 4, y * 4]],
    ["a blue gradient", (x) => [0, 0, x * 4]],
    ["a desert", (x, y) => [120, 90, 60].map((value) => value + ((x * y) % 37))],
    ["a normal map", (x, y) => [100 + (x % 50), 100 + (y % 50), 250]],
    ["one colour", () => [0, 128, 255]],
  ])("%s is not mistaken for one", async (_, colorAt) => {
    expect(
      (
        await dataOf(
          "a.png",
          png(64, 64, (x, y, c) => colorAt(x, y)[c], { channels: 3 }),
        )
      ).white,
    ).toBe(255);
  });

  test("the encoding can be corrected either way", async () => {
    expect((await dataOf("a.png", tile("terrarium", landscape), { corrections: { encoding: "luma" } })).white).toBe(
      255,
    );
    const plateau = tile("terrain-rgb", () => 1234.5);
    expect((await dataOf("a.png", plateau, { corrections: { encoding: "terrain-rgb" } })).max).toBe(1234.5);
  });
});

describe("JPEG", () => {
  const quarters = (x, y) => Array(3).fill(40 + (x < 16 ? 0 : 50) + (y < 8 ? 0 : 100));

  // The corners that EXIF asks for, as NW, NE, SW, SE, of a picture stored as 40, 90, 140, 190.
  test.each([
    [1, [40, 90, 140, 190]],
    [2, [90, 40, 190, 140]],
    [3, [190, 140, 90, 40]],
    [4, [140, 190, 40, 90]],
    [5, [40, 140, 90, 190]],
    [6, [140, 40, 190, 90]],
    [7, [190, 90, 140, 40]],
    [8, [90, 190, 40, 140]],
  ])("orientation %i turns heights and pictures alike", async (orientation, corners) => {
    const file = await jpeg(32, 16, quarters, { orientation });
    const { width, height, heights } = await dataOf("a.jpg", file);
    const picture = await dataOf("a.jpg", file, { as: "picture" });
    expect([width, height]).toEqual(orientation > 4 ? [16, 32] : [32, 16]);
    expect([picture.width, picture.height]).toEqual([width, height]);
    expect(
      [0, width - 1, heights.length - width, heights.length - 1].map((i) => Math.round(heights[i] / 10) * 10),
    ).toEqual(corners);
    expect(Array.from(picture.data.filter((_, i) => i % 4 === 0))).toEqual([...heights]);
  });

  test("progressive files read, and a turn is reported", async () => {
    const reading = await open("a.jpg", await jpeg(32, 16, quarters, { progressive: true, orientation: 3 }));
    expect(reading.data.mean).toBeCloseTo(115, 0);
    expect(notesOf(reading)).toContain("EXIF orientation 3");
  });

  test("a damaged file fails without spoiling the next", async () => {
    const file = await jpeg(32, 16, quarters);
    const damaged = file.slice();
    damaged[damaged.findIndex((byte, i) => byte === 0xff && file[i + 1] === 0xc0) + 4] = 13;
    await expect(open("a.jpg", damaged)).rejects.toThrow(/^a.jpg: the JPEG cannot be decoded \(.*precision/);
    expect((await dataOf("a.jpg", file)).width).toBe(32);
  });
});

describe("BMP", () => {
  const [R, G, B, W] = [
    [255, 0, 0, 255],
    [0, 255, 0, 255],
    [0, 0, 255, 255],
    [255, 255, 255, 255],
  ];
  const table = [0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0, 255, 255, 255, 0];
  const words = (Type, ...values) => bytesOf(Type.of(...values));

  test.each([
    ["24 bits", bmp(2, 2, 24, [255, 0, 0, 255, 255, 255, 0, 0, 0, 0, 255, 0, 255, 0, 0, 0])],
    ["32 bits, top down", bmp(2, -2, 32, words(Uint32Array, 0xff0000, 0xff00, 0xff, 0xffffff))],
    ["16 bits", bmp(2, 2, 16, words(Uint16Array, 0x1f, 0x7fff, 0x7c00, 0x3e0))],
    [
      "5-6-5 fields",
      bmp(2, 2, 16, words(Uint16Array, 0x1f, 0xffff, 0xf800, 0x7e0), {
        compression: 3,
        table: words(Uint32Array, 0xf800, 0x7e0, 0x1f),
      }),
    ],
    ["8 bits", bmp(2, 2, 8, [2, 3, 0, 0, 0, 1, 0, 0], { table })],
    [
      "4 bits, OS/2",
      bmp(2, 2, 4, [0x23, 0, 0, 0, 0x01, 0, 0, 0], { os2: true, table: table.filter((_, i) => i % 4 < 3) }),
    ],
    ["RLE8", bmp(2, 2, 8, [1, 2, 1, 3, 0, 0, 0, 2, 1, 0, 1, 1, 0, 1], { compression: 1, table })],
    ["RLE4", bmp(2, 2, 4, [2, 0x23, 0, 0, 0, 3, 0x01, 0, 0, 1], { compression: 2, table })],
  ])("%s", async (_, file) => {
    expect([...(await dataOf("a.bmp", file, { as: "picture" })).data]).toEqual([R, G, B, W].flat());
  });
});
