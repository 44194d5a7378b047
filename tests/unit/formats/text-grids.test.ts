import { describe, expect, test } from "vitest";
import { dataOf, notesOf, open, readRows, resavings, rowsOf } from "./reading.ts";

const rows = [
  [1.5, 2, 1400.25],
  [-4, 5, 6],
];
const esri = (header, body = "1.5 2 1400.25\n-4 5 6\n") => `ncols 3\nnrows 2\n${header}\n${body}`;
const oregon = Array.from({ length: 21105 }, (_, i) => `${(i / 8000).toFixed(3)}${i % 10 === 9 ? "\n" : " "}`).join("");

describe.each([
  ["a.txt", "1.5 2 1400.25\n-4 5 6\n"],
  ["bezier.txt", "3 2\n1.5 2 1400.25\n-4 5 6\n"],
  ["a.asc", esri("xllcorner 0\nyllcorner 0\ncellsize 10")],
  ["a.xyz", "0 10 1.5\n10 10 2\n20 10 1400.25\n0 0 -4\n10 0 5\n20 0 6\n"],
  ["or.hgt", `${oregon}\n`],
])("%s", (name, clean) => {
  test.each(Object.entries(resavings))("reads the same with %s", async (_, resave) => {
    const { format, data } = await open(name, clean);
    const again = await open(name, resave(clean));
    if (name !== "or.hgt") expect(rowsOf(data)).toEqual(rows);
    expect([again.format, rowsOf(again.data).join("|")]).toEqual([format, rowsOf(data).join("|")]);
  });
});

describe("a grid from a spreadsheet", () => {
  test.each([
    ["commas", "1.5,2,1400.25\n-4,5,6"],
    ["commas and spaces", "1.5, 2, 1400.25\n-4, 5, 6"],
    ["semicolons and decimal commas", "1,5;2;1400,25\n-4;5;6"],
    ["tabs and decimal commas", "1,5\t2\t1400,25\n-4\t5\t6"],
    ["spaces and decimal commas", "1,5 2 1400,25\n-4 5 6"],
    ["quoted decimal commas", '"1,5",2,"1400,25"\n-4,5,6'],
    ["quoted thousands", '1.5,2,"1,400.25"\n-4,5,6'],
    ["dots as thousands", "1,5;2;1.400,25\n-4;5;6"],
    ["exponents and a typographic minus", "15e-1,+2.,1.40025E+3\n\u22124,5,6"],
    ["a title row", "Heights 2024,,\nwest,middle,east\n1.5,2,1400.25\n-4,5,6"],
    ["a separator hint", "sep=;\n1.5;2;1400.25\n-4;5;6"],
    ["empty rows and columns around it", ",,,,\n,1.5,2,1400.25,\n,-4,5,6,\n,,,,"],
    ["points with dashes for units", "x,y,z\n-,-,-\n0,1,1.5\n1,1,2\n2,1,1400.25\n0,0,-4\n1,0,5\n2,0,6"],
    ["row labels", "north,1.5,2,1400.25\nsouth,-4,5,6"],
    ["the numbering of pandas", ",0,1,2\n0,1.5,2,1400.25\n1,-4,5,6"],
    ["the numbering of R", '"","V1","V2","V3"\n"1",1.5,2,1400.25\n"2",-4,5,6'],
    [
      "named points in any order",
      "Elevation,note,y,x\nm,,m,m\n1.5,a,1,0\n2,,1,1\n1400.25,,1,2\n-4,,0,0\n5,,0,1\n6,ok,0,2",
    ],
  ])("with %s", async (_, text) => {
    expect(await readRows("a.csv", text)).toEqual(rows);
  });

  test.each(["", "NaN", "n/a", "#N/A", "#DIV/0!"])("has no data in a cell of %j", async (cell) => {
    expect(await readRows("a.csv", `${cell},2,3\n4,5,${cell}\n7,8,9`)).toEqual([
      [NaN, 2, 3],
      [4, 5, NaN],
      [7, 8, 9],
    ]);
  });

  test("names a comma that could mean either thing, and takes the answer", async () => {
    const text = "900\t1,250\t7\n4\t5\t6";
    await expect(open("a.tsv", text)).rejects.toThrow(/^a.tsv: line 1: the comma in "1,250".*"decimal"/);
    expect((await readRows("a.tsv", text, { corrections: { decimal: "," } }))[0][1]).toBe(1.25);
    expect((await readRows("a.tsv", text, { corrections: { decimal: "." } }))[0][1]).toBe(1250);
  });

  test("names a dot that could mean either thing", async () => {
    await expect(open("a.csv", "980;990\n995;1.250")).rejects.toThrow('a.csv: line 2: the dot in "1.250"');
    expect((await readRows("a.csv", "980;990\n995;1.250", { corrections: { decimal: "," } }))[1][1]).toBe(1250);
    expect((await readRows("a.csv", "0.980;0.990\n0.995;1.250"))[1][1]).toBe(1.25);
  });

  test("skips a row of column numbers, unless told that they are heights", async () => {
    const text = "0,1,2,3\n50,70,60,55\n51,72,61,50";
    expect(await readRows("a.csv", text)).toHaveLength(2);
    expect(await readRows("a.csv", text, { corrections: { labels: "none" } })).toHaveLength(3);
    expect(await readRows("a.csv", "0,1,2,3\n4,5,6,7\n8,9,10,11")).toHaveLength(3);
  });

  test.each([
    ["1,2,3\n4,5\n7,8,9", "line 2: this row has 2 values, but line 1 has 3"],
    ["1,2,3\n4,5,6\n7,8,9,1", "line 3: this row has 4 values, but line 1 has 3"],
    ["1,2x,3\n4,5,6", 'line 1: "2x" is not a number'],
    ["1,2,3\r\n\r\n4,1e99,6", 'line 3: "1e99" is not a number'],
    ["only words\n", "line 1: the file holds no rows of numbers"],
    ["x,y,z\n0,0,1\n1,0,2\n7,1,3\n", "line 2: the x, y, z points are not on a regular grid"],
  ])("refuses %j", async (text, message) => {
    await expect(open("a.csv", text)).rejects.toThrow(`a.csv: ${message}`);
  });
});

describe("the assignment formats", () => {
  test.each([
    ["1 1 7", [[7]]],
    [
      "3 2 1 2 3 4 5 6",
      [
        [1, 2, 3],
        [4, 5, 6],
      ],
    ],
    [
      "2 3\n1 2\n3 4\n5 6",
      [
        [1, 2],
        [3, 4],
        [5, 6],
      ],
    ],
    [
      "3,2,\n1,2,3\n4,5,6",
      [
        [1, 2, 3],
        [4, 5, 6],
      ],
    ],
  ])("%j is a Bezier grid", async (text, expected) => {
    const { format, data } = await open("a.txt", text);
    expect([format, rowsOf(data)]).toEqual(["Bezier grid", expected]);
  });

  test("a Bezier grid with a height missing says so", async () => {
    await expect(open("a.txt", "3 2\n1 2 3\n4 5\n")).rejects.toThrow(
      "a.txt: line 3: line 1 promises 3 x 2 = 6 heights, but the file has 5",
    );
  });

  test("a width makes plain rows of any numbers", async () => {
    expect(await readRows("a.txt", "2 2 1 2 3 4", { corrections: { width: 3 } })).toEqual([
      [2, 2, 1],
      [2, 3, 4],
    ]);
  });

  test.each(["or.hgt", "heights"])("21,105 numbers named %s are Oregon", async (name) => {
    const { format, data } = await open(name, oregon);
    expect(format).toBe("Oregon grid");
    expect(data).toMatchObject({ width: 201, height: 105, metresPerUnit: 1000, cellSize: [2896, 408700 / 104] });
    expect(data.heights[201 * 40 + 1]).toBe(Math.fround(1.005));
  });

  test("Oregon cut off at a line's end is not taken for a narrow grid", async () => {
    await expect(open("or.hgt", oregon.slice(0, 60 * 100))).rejects.toThrow(/^or.hgt: line 100: .*21,105.*has 1,000/);
  });
});

describe("ESRI ASCII", () => {
  test.each(["-9999", "-32768", "-3.4e38", "NaN"])("leaves out no-data declared as %s", async (marker) => {
    const reading = await open("a.asc", esri(`cellsize 1\nNODATA_value ${marker}`, `${marker} 2 3\n4 ${marker} 7\n`));
    expect(reading.data).toMatchObject({ min: 2, max: 7, mean: 4, missing: 2 });
    expect(notesOf(reading)).toContain("2 cells have no data");
  });

  test("a lone -9999 is no-data, but not among other depths", async () => {
    expect((await dataOf("a.asc", esri("", "-9999 2 3 4 5 6"))).missing).toBe(1);
    expect((await dataOf("a.asc", esri("", "-9999 -9900 3 4 5 6"))).missing).toBe(0);
    expect((await dataOf("a.asc", esri("", "-9999 2 3 4 5 6"), { corrections: { noData: "none" } })).min).toBe(-9999);
  });

  test("cells in degrees get their true size", async () => {
    const { cellSize } = await dataOf("a.asc", esri("xllcorner 7\nyllcorner 45\ncellsize 0.000277778"));
    expect(cellSize.map((side) => side.toFixed(1))).toEqual(["21.9", "30.9"]);
    expect((await dataOf("a.asc", esri("xllcorner 500000\nyllcorner 45\ndx 0.5\ndy 0.25"))).cellSize).toEqual([
      0.5, 0.25,
    ]);
  });

  test("a title and another order do not hide the header", async () => {
    expect((await dataOf("a.txt", `My hill\ncellsize 7\n${esri("")}`)).cellSize).toEqual([7, 7]);
  });

  test("all-equal and all-negative heights have plain statistics", async () => {
    expect(await dataOf("a.asc", esri("", "5 5 5 5 5 5"))).toMatchObject({ min: 5, max: 5, mean: 5 });
    expect(await dataOf("a.asc", esri("", "-1 -2 -3 -4 -5 -6"))).toMatchObject({ min: -6, max: -1, mean: -3.5 });
  });

  test("every assumption can be corrected, and the report follows", async () => {
    const corrections = { units: "feet", cellSize: [3, 4], noData: 5, firstRow: "south" };
    const { data, assumptions } = await open("a.asc", esri("cellsize 1"), { corrections });
    expect(rowsOf(data)).toEqual([[-4, NaN, 6], rows[0]]);
    expect(data).toMatchObject({ metresPerUnit: 0.3048, cellSize: [3, 4] });
    expect(Object.assign({}, ...assumptions.map(({ used }) => used))).toEqual(corrections);
  });

  test.each([
    [esri("cellsize 1", "1 2 3\n4 5\n"), "line 5: the header promises 3 x 2 = 6 heights, but the file has 5"],
    [esri("cellsize ten"), 'line 3: cellsize must be a number, not "ten"'],
    [esri("nodata_value 0", "0 0 0 0 0 0"), "every cell is marked as having no data"],
  ])("refuses %j", async (text, message) => {
    await expect(open("a.asc", text)).rejects.toThrow(`a.asc: ${message}`);
  });
});

describe("a list of points", () => {
  const points = (width, height, [west, south], step) =>
    Array.from({ length: width * height }, (_, i) => {
      const [x, y] = [i % width, Math.floor(i / width)];
      return `${west + x * step} ${south + y * step} ${x + 10 * y}\n`;
    }).join("");

  test.each([
    ["a zone's number before the easting", [32_280_000, 5_652_000], 1],
    ["southern northings", [500_000.5, 9_000_000.5], 1],
    ["cells of a quarter of a metre", [400_000.125, 5_600_000.125], 0.25],
  ])("keeps its grid with %s", async (_, corner, step) => {
    const { data } = await open("a.xyz", points(3, 2, corner, step));
    expect([rowsOf(data), data.cellSize]).toEqual([
      [
        [10, 11, 12],
        [0, 1, 2],
      ],
      [step, step],
    ]);
  });

  test("is not the Oregon format for having 21,105 numbers", async () => {
    const { format, data } = await open("a.xyz", points(67, 105, [0, 0], 10));
    expect([format, data.width, data.height]).toEqual(["XYZ grid", 67, 105]);
  });
});
