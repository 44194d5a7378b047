// Files that are easy to misread. Each reads right, or is refused with the doubt and its correction.
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { parseCorrection } from "../../../engine/formats/parse-correction.ts";
import { describe as report } from "../../../engine/formats/report.ts";
import { meshGeometry } from "../../../engine/geometry/geometry.ts";
import { correctionsFrom } from "../../../game/cli/assume.ts";
import { bmp, png, utf8 } from "../../bench/formats/writers.ts";
import { dataOf, open, readRows } from "./reading.ts";

const lines = (count, lineAt) => Array.from({ length: count }, (_, i) => lineAt(i)).join("\n");

describe("grouped thousands", () => {
  const rows = [
    [950, 1072, 980],
    [1113, 980, 870],
  ];

  test.each([
    ['950,"1,072",980\n"1,113",980,870', "."],
    ['950,"1.072",980\n"1.113",980,870', ","],
    ["950;1,072;980\n1,113;980;870", "."],
    ["950\t1.072\t980\n1.113\t980\t870", ","],
  ])("in %j are asked about", async (text, decimal) => {
    await expect(open("a.csv", text)).rejects.toThrow(/line 1: .*"1[.,]072".*"decimal" correction/);
    expect(await readRows("a.csv", text, { corrections: { decimal } })).toEqual(rows);
  });

  test.each(["\t", ",", ";"])("with spaces between %j are read", async (separator) => {
    expect(await readRows("a.txt", "950|1 072|980\n1 113|980|870\n".replaceAll("|", separator))).toEqual(rows);
  });

  test.each(["1 200 1 300\n1 100 1 150", "950 1 072 980\n1 113 980 870"])("in %j are refused", async (text) => {
    await expect(open("a.txt", text)).rejects.toThrow("could be two numbers, or one with grouped thousands");
    expect((await dataOf("a.txt", text, { corrections: { decimal: "." } })).width).toBe(4);
  });
});

describe("numeric labels", () => {
  test("a numbered header above fractions is skipped", async () => {
    const text = "0,1,2,3\n0.5,0.25,0.75,0.5\n0.25,0.75,0.25,0.5";
    expect(await dataOf("a.csv", text)).toMatchObject({ height: 2, max: 0.75 });
  });

  test.each([
    ["a short header", "0,1,2\n500,510,505\n502,512,507", "row"],
    ["a header above small whole numbers", "0,1,2,3\n3,1,4,1\n2,0,1,1", "row"],
    ["an index column", "0,500,510,505\n1,502,512,507\n2,504,511,509", "column"],
    ["coordinates", "0,1000,1030,1060,1090\n70,5,6,5,7\n80,6,7,5,4", "both"],
  ])("%s is asked about", async (_, text, labels) => {
    await expect(open("a.csv", text)).rejects.toThrow('set the "labels" correction');
    const { heights } = await dataOf("a.csv", text, { corrections: { labels } });
    expect(heights[0]).toBe(Number(text.split("\n")[+(labels !== "column")].split(",")[+(labels !== "row")]));
  });
});

describe("points are never read as rows of heights", () => {
  const point = (i) => [500000 + 30 * (i % 4), 4100000 - 30 * (i >> 2), 1000 + i];

  test("with one missing", async () => {
    const field = await dataOf(
      "a.csv",
      lines(11, (i) => point(i + 1).join()),
    );
    expect(field).toMatchObject({ width: 4, height: 3, missing: 1, min: 1001, max: 1011 });
  });

  test("with the column names of ArcGIS", async () => {
    const text = `pointid,grid_code,POINT_X,POINT_Y\n${lines(12, (i) => [i + 1, point(i)[2], ...point(i).slice(0, 2)].join())}`;
    expect(await dataOf("a.csv", text)).toMatchObject({ width: 4, height: 3, min: 1000, max: 1011 });
  });

  test.each([
    ["scattered", lines(20, (i) => [(i * i * 7.3) % 100, (i * i * i * 3.1) % 100, i].join()), "not on a regular grid"],
    ["with a further column", lines(12, (i) => [...point(i), 9 + (i % 5)].join()), "add a title row"],
    [
      "repeated",
      lines(12, (i) =>
        point(i === 5 ? 4 : i)
          .with(2, i)
          .join(),
      ),
      "have different heights",
    ],
  ])("%s", async (_, text, problem) => {
    await expect(open("a.csv", text)).rejects.toThrow(new RegExp(`${problem}.*"width" correction`));
  });

  test("unless a width says so", async () => {
    const field = await dataOf(
      "a.csv",
      lines(12, (i) => point(i).join()),
      { corrections: { width: 3 } },
    );
    expect([field.width, field.height]).toEqual([3, 12]);
  });
});

test.each([0, 6])("a zip with a changed byte is refused, at compression level %i", async (level) => {
  const file = zipSync({ "readme.txt": utf8("hello"), "a.csv": utf8("1,2\n3,4\n") }, { level });
  expect((await dataOf("a.zip", file)).max).toBe(4);
  const at = Buffer.from(file).indexOf("a.csv") + 7;
  await expect(open("a.zip", file.with(at, file[at] ^ 2))).rejects.toThrow("damaged");
});

test("an SRTM tile that is cut to a square is refused", async () => {
  await expect(open("N45W122.hgt", new Uint8Array(2_000_000))).rejects.toThrow(/cut off.*"width" correction/);
});

test.each([
  ["a negative height", -4000, [2, 1, 0, 0, 0, 1]],
  ["a run past the row", 2, [200, 1, 0, 0, 0, 1]],
  ["a run past the top", 2, [0, 0, 0, 0, 2, 1, 0, 1]],
])("a run-length BMP with %s is refused", async (_, height, runs) => {
  const file = bmp(2, height, 8, runs, { compression: 1, table: [0, 0, 0, 0, 9, 9, 9, 0] });
  await expect(open("a.bmp", file)).rejects.toThrow("the BMP is damaged");
});

test.each([
  ["Terrain-RGB", (x) => [1, 146, 8 + 10 * x], 292, 307],
  ["Terrarium", (x) => [129, 36 + x, 0], 292, 307],
])("a plain in %s, whose bytes never carry, is heights", async (_, colorAt, min, max) => {
  const file = png(16, 16, (x, _y, channel) => colorAt(x)[channel], { channels: 3 });
  expect(await dataOf("a.png", file)).toMatchObject({ min, max, metresPerUnit: 1 });
});

test.each([
  ["a.obj", (vertices) => `${vertices.map((vertex) => `v ${vertex}\n`).join("")}f 1 2 3`],
  ["a.off", (vertices) => `OFF 3 1 0\n${vertices.join("\n")}\n3 0 1 2`],
])("%s in map coordinates keeps its shape and its place", async (name, write) => {
  const reading = await open(name, write(["612345.6 5234567.8 9", "612345.7 5234567.8 9", "612345.6 5234567.9 9"]));
  const { area, bounds } = report(name, reading);
  expect(area).toBeCloseTo(0.005, 7);
  expect(bounds.max[1]).toBeCloseTo(5234567.9, 4);
  const { max, offset } = meshGeometry(reading.data);
  expect(max[1] + offset[1]).toBeCloseTo(5234567.9, 4);
});

describe("a typed correction", () => {
  test.each([
    ["cellSize", "1000", [1000, 1000]],
    ["cellSize", "0,5", [0.5, 0.5]],
    ["cellSize", "2,5 x 30", [2.5, 30]],
    ["noData", "-9999", -9999],
    ["noData", "none", "none"],
    ["decimal", ",", ","],
  ])("%s of %j", (key, text, value) => {
    expect(parseCorrection(key, text)).toEqual(value);
    expect(correctionsFrom([[key, text]])).toEqual({ [key]: value });
  });

  test.each([
    ["cellSize", "1,000", "1000 or 1.000"],
    ["cellSize", "30 x 1,500", "1500 or 1.500"],
    ["cellSize", "30,20", "30.20 or 30x20"],
    ["cellSize", "1 200", "not a plain number"],
    ["noData", "-9,999", "-9999 or -9.999"],
    ["width", "1,201", "1201 or 1.201"],
  ])("%s of %j is refused", (key, text, advice) => {
    expect(() => parseCorrection(key, text)).toThrow(advice);
    expect(() => correctionsFrom([[key, text]])).toThrow(new RegExp(`^--assume ${key}: .*${advice}`));
  });
});

test("a zip's UTF-8 names read the same with and without their flag", async () => {
  const flagged = Buffer.from(zipSync({ "crête.csv": utf8("1,2\n3,4\n") }));
  const unflagged = flagged.with(flagged.indexOf("PK\x01\x02") + 9, 0);
  for (const file of [flagged, unflagged])
    expect((await open("a.zip", file)).assumptions[0].text).toContain("crête.csv");
});
