import { zipSync } from "fflate";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decode } from "../../../engine/formats/decode.ts";
import { describe as report, reportLines } from "../../../engine/formats/report.ts";
import { samples } from "../../bench/formats/samples.ts";
import { tiff } from "../../bench/formats/tiff-writer.ts";
import { bmp, concat, jpeg, png, utf8 } from "../../bench/formats/writers.ts";
import { dataOf, notesOf, open } from "./reading.ts";

const files = await Promise.all(
  samples.map(async ({ format, name, make }) => ({ format, name, bytes: await make(16) })),
);
const grey = png(4, 4, (x) => x);

describe.each(files)("$format", ({ format, name, bytes }) => {
  test("reads from the middle of a buffer, and leaves it as it was", async () => {
    const padded = concat([Uint8Array.of(9), bytes, Uint8Array.of(9)]);
    expect(report(name, await open(name, padded.subarray(1, -1)))).toEqual(report(name, await open(name, bytes)));
    expect(Buffer.compare(padded.subarray(1, -1), bytes)).toBe(0);
  });

  test("reads under another name", async () => {
    const names = /^(SRTM|Raw)$/.test(format)
      ? [`Crête d'été ${name.toUpperCase()}`]
      : ["no extension", "Crête d'été.DAT", "wrong.tif"];
    const { area, mean } = report(name, await open(name, bytes));
    for (const other of names) {
      const facts = report(other, await open(other, bytes));
      expect([facts.area, facts.mean]).toEqual([area, mean]);
    }
  });

  // An OBJ does not say how long it is, so only a cut within a statement can be told.
  test("says when it is cut off", async () => {
    const inLastFace = Buffer.from(bytes).lastIndexOf("\nf ") + 4;
    const cut = bytes.subarray(0, format.startsWith("OBJ") ? inLastFace : Math.floor(bytes.length * 0.67) | 1);
    await expect(open(name, cut)).rejects.toThrow(new RegExp(`^${name}: .*(cut off|line \\d+)`));
  });

  test("gives sound data or a message, however it is mutated", async () => {
    const insert = fc.oneof(
      fc.uint8Array({ maxLength: 3 }),
      fc.constantFrom("\n", " ", "-", "#", ",", '"', "/", "\\", "e99", "99999999999", ";").map(utf8),
    );
    const edit = fc.tuple(
      fc.oneof(fc.nat(60), fc.nat(bytes.length)),
      fc.oneof(fc.nat(3), fc.nat(400)),
      insert,
      fc.boolean(),
    );
    const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 4 }), async (edits) => {
      const mutated = edits.reduce(
        (file, [at, removed, added, overwrite]) =>
          concat([file.subarray(0, at), added, file.subarray(at + (overwrite ? added.length : removed))]),
        bytes,
      );
      const result = await open(name, mutated).catch((error) => error);
      if (result instanceof Error) {
        expect(result.message).toMatch(new RegExp(`^${name}:? \\S`));
        expect(result.cause.name, result.message).toBe("Error");
      } else if (result.data.kind === "mesh") {
        const { positions, indices } = result.data;
        expect(positions.every(Number.isFinite) && indices.every((index) => index < positions.length / 3)).toBe(true);
      } else {
        const { width, height, heights, min, max, mean } = result.data;
        expect([heights.length, [min, max, mean].every(Number.isFinite)]).toEqual([width * height, true]);
      }
    });
    await fc.assert(property, { seed: 5, numRuns: Number(process.env.MUTATIONS ?? 100) });
  });
});

test.each([
  ["a.png", png(1, 1, () => 0), {}, "a.png: 1 x 1 is too small"],
  ["a.png", "", {}, "a.png: the file is empty"],
  ["a.png", "\n<!DOCTYPE html><title>Sign in</title>", {}, "a.png: the file is a web page"],
  ["a.png", "Not found", {}, "a.png: the file does not start as a .png file does"],
  ["a.tif", "version https://git-lfs.github.com/spec/v1", {}, "a.tif: the file is a Git LFS pointer"],
  ["a.png", "GIF89a", {}, "save it as PNG or JPEG"],
  ["a.csv", Buffer.from("\uFEFF1,2\n3,4", "utf16le"), {}, "a.csv: the file is UTF-16 text"],
  ["cow.off", "OFF 1 0 0\n0 0 0", { as: "heights" }, "cow.off is a mesh, not heights"],
  ["a.png", grey, { as: "mesh" }, "a.png is a picture, not a mesh"],
  ["a.json", '{ "entities": [] }', {}, "a.json is JSON"],
  ["a.zip", zipSync({ "a.pdf": utf8("x") }), {}, "a.zip: the zip holds no"],
  ["<img onerror=x>.png", "", {}, "<img onerror=x>.png: the file is empty"],
])("%s is refused with a cause (%#)", async (name, content, options, message) => {
  await expect(open(name, content, options)).rejects.toThrow(message);
});

describe("a claim past a limit is refused before anything is allocated", async () => {
  const patched = (file, patch) => {
    const copy = Buffer.from(file);
    patch(copy);
    return copy;
  };
  const huge = Uint32Array.of(100_000);
  const photo = await jpeg(8, 8, () => [0, 0, 0]);

  test.each([
    ["a.off", "OFF 1000000000 1 0\n0 0 0", "1,000,000,000 vertices is over the limit of 50,000,000"],
    ["a.off", "OFF 40000000 1 0\n0 0 0", "too short for 40,000,000 vertices"],
    ["a.asc", "ncols 100000\nnrows 100000\n1 2", "100,000 x 100,000 samples is over the limit of 300,000,000"],
    [
      "a.png",
      patched(grey, (file) => file.fill(Buffer.from("000186a0", "hex"), 16, 24)),
      "100,000 x 100,000 samples is over the limit",
    ],
    [
      "a.jpg",
      patched(photo, (file) => file.fill(255, file.indexOf("ffc0", "hex") + 5, file.indexOf("ffc0", "hex") + 9)),
      "65,535 x 65,535 samples is over the limit",
    ],
    ["a.bmp", bmp(100_000, 100_000, 24, [0]), "100,000 x 100,000 samples is over the limit"],
    [
      "a.tif",
      tiff(2, 2, new Int16Array(4), { tags: { 256: huge, 257: huge } }),
      "100,000 x 100,000 samples is over the limit",
    ],
    [
      "a.zip",
      patched(zipSync({ "a.hgt": new Uint8Array(8) }, { level: 0 }), (file) =>
        file.writeUInt32LE(4e9, file.indexOf("PK\x01\x02") + 24),
      ),
      "unpacking to 4,000,000,000 bytes is over the limit of 2,000,000,000",
    ],
  ])("%s (%#)", async (name, content, message) => {
    const before = process.memoryUsage().arrayBuffers;
    await expect(open(name, content)).rejects.toThrow(message);
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(20e6);
  });
});

test("maxSide reduces heights and pictures, keeps the extent, and says so", async () => {
  const file = png(101, 51, (x) => 2 * x);
  const reading = await open("a.png", file, { maxSide: 11, corrections: { cellSize: [1, 2] } });
  expect(reading.data).toMatchObject({ width: 11, height: 6, min: 0, max: 200, cellSize: [10, 20] });
  expect(notesOf(reading)).toContain("Reduced from 101 x 51 to 11 x 6");
  expect(await dataOf("a.png", file, { as: "picture", maxSide: 10 })).toMatchObject({ width: 10, height: 5 });
});

test("progress rises to 1", async () => {
  const fractions = [];
  await open("a.csv", `${"1000.125,".repeat(999)}1\n`.repeat(600), {
    onProgress: (fraction) => fractions.push(fraction),
  });
  expect(fractions.length).toBeGreaterThan(2);
  expect([fractions.toSorted((a, b) => a - b), fractions.at(-1)]).toEqual([fractions, 1]);
});

test("decode reads as readFile does, unless it is cancelled", async () => {
  expect(await decode("a.png", grey)).toEqual(await open("a.png", grey));
  const controller = new AbortController();
  const reading = decode("a.png", grey, { signal: controller.signal });
  controller.abort();
  await expect(reading).rejects.toMatchObject({ name: "AbortError" });
});

test("the report has the documented fields, as data and as lines", async () => {
  const facts = report("a.asc", await open("a.asc", "ncols 2\nnrows 2\ncellsize 5\nnodata_value 0\n0 2.891\n3 4"));
  expect(Object.keys(facts).join(" ")).toBe(
    "file kind format width height min max mean missing corners cellSize metresPerUnit centre extent crs assumptions",
  );
  expect(facts).toMatchObject({
    kind: "heightfield",
    min: 2.891,
    missing: 1,
    corners: [null, 2.891, 3, 4],
    cellSize: [5, 5],
  });
  expect(reportLines(facts)).toEqual([
    "a.asc: ESRI ASCII grid, 2 x 2 heights",
    "From 2.891 to 4 m, mean 3.297 m.",
    "Corners: NW no data, NE 2.891, SW 3, SE 4.",
    ...facts.assumptions,
  ]);
  expect(report("a.obj", await open("a.obj", "v 0 0 0\nv 2 0 0\nv 0 0 -3\nf 1 2 3"))).toEqual({
    file: "a.obj",
    kind: "mesh",
    clips: [],
    format: "OBJ",
    vertices: 3,
    triangles: 1,
    area: 3,
    bounds: { min: [0, 0, -3], max: [2, 0, 0] },
    assumptions: [],
  });
});
