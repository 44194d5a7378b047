// The ways to mark missing cells other than a declared value. In each file, the first cell has no data.
import { expect, test } from "vitest";
import { tiff } from "../../bench/formats/tiff-writer.ts";
import { bytesOf, png, pngChunk } from "../../bench/formats/writers.ts";
import { beside, dataOf, readRows } from "./reading.ts";

const rows = [
  [NaN, 5],
  [6, 7],
];
const values = [0, 5, 6, 7];
const short = (...numbers) => Uint16Array.from(numbers);
const map = (samples, options) => tiff(2, 2, samples, { step: [30, 30], ...options });
const mask = [2, 2, Uint8Array.of(0, 255, 255, 255), { tags: { 254: Uint32Array.of(4), 262: short(4) } }];
/** A TIFF whose one strip is exactly these bytes, whatever the tags say that they hold. */
const strip = (bytes, tags) =>
  tiff(bytes.length, 1, bytes, { step: [30, 30], tags: { 256: short(2), 257: short(2), ...tags } });
/** NaN, 5, 6 and 7, as GDAL compresses them. */
const LERC =
  "4c657263322004000000c56daef802000000020000000100000003000000080000006000000006000000000000000000000000000000000014400000000000001c400500000001007f00800000a0400000e040010000a0400000c0400000e040";

test.each([
  ["an alpha band", map(short(0, 0, 5, 255, 6, 255, 7, 255), { channels: 2, tags: { 338: short(2) } })],
  ["an internal mask", map(Float32Array.from(values), { next: mask })],
  ["a .msk file", map(Float32Array.from(values)), beside({ "a.tif.msk": tiff(...mask) })],
  ["LERC's mask", strip(Buffer.from(LERC, "hex"), { 258: short(32), 259: short(34887), 339: short(3) })],
  [
    "a PNG's transparent value",
    png(2, 2, (x, y) => values[2 * y + x], { depth: 16, chunks: [pngChunk("tRNS", [0, 0])] }),
  ],
  ["a PNG's alpha", png(2, 2, (x, y, channel) => (channel ? 3 * (x + y) : values[2 * y + x]), { channels: 2 })],
])("%s", async (_, file, options) => {
  expect(await readRows("a", file, options)).toEqual(rows);
});

test("transparency is ignored when it covers everything, or when told", async () => {
  const file = (alpha) => png(2, 2, (x, y, channel) => (channel ? alpha * x : values[2 * y + x]), { channels: 2 });
  expect((await dataOf("a.png", file(0))).missing).toBe(0);
  expect((await dataOf("a.png", file(255), { corrections: { noData: "none" } })).missing).toBe(0);
});

test.each(["nan", "-9999"])("a sparse strip is the no-data value %s", async (marker) => {
  const file = tiff(2, 10, new Float32Array(20).fill(5), {
    step: [30, 30],
    tags: { 279: Uint32Array.of(0, 16), 42113: marker },
  });
  expect(await dataOf("a.tif", file)).toMatchObject({ missing: 16, min: 5, max: 5 });
});

test("the largest double, in text", async () => {
  const marker = "-1.7976931348623157081e+308";
  expect(await readRows("a.asc", `ncols 2\nnrows 2\nNODATA_value ${marker}\n${marker} 5\n6 7`)).toEqual(rows);
});

test("a picture is transparent where it has no data", async () => {
  const file = map(Uint8Array.of(9, 9, 9, 9, 9, 0, 1, 2, 3, 4, 5, 6), { channels: 3, tags: { 42113: "9" } });
  const { data } = await dataOf("a.tif", file, { as: "picture" });
  expect([...data].filter((_, i) => i % 4 === 3)).toEqual([0, 255, 255, 255]);
});

test("64-bit samples with a horizontal predictor, and half floats, which the TIFF library cannot give", async () => {
  const words = new BigUint64Array(Float64Array.from(rows.flat()).buffer);
  const differences = words.map((word, i) => (i % 2 ? word - words[i - 1] : word));
  expect(await readRows("a.tif", map(new Float64Array(differences.buffer), { tags: { 317: short(2) } }))).toEqual(rows);
  const halves = bytesOf(short(0x7e00, 0x4500, 0x4600, 0x4700));
  expect(await readRows("a.tif", strip(halves, { 258: short(16), 339: short(3) }))).toEqual(rows);
});
