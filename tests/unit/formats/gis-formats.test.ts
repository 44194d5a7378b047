import { readFileSync } from "node:fs";
import createEncoder from "@jsquash/webp/codec/enc/webp_enc.js";
import { defaultOptions } from "@jsquash/webp/meta.js";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { identify } from "../../../engine/formats/identify.ts";
import { gridToPlace } from "../../../engine/geo/georeference.ts";
import { bytesOf, concat, grid, png, utf8 } from "../../bench/formats/writers.ts";
import { beside, dataOf, open, readRows, resavings, rowsOf } from "./reading.ts";

const rows = [
  [1, -2, NaN],
  [4, 5, 600],
];
const values = [1, -2, -9999, 4, 5, 600];
const ESRI = "NROWS 2\nNCOLS 3\nNODATA -9999\nULXMAP 7\nULYMAP 45\nXDIM 0.001\nYDIM 0.001\nNBITS 16\n";
const FLT = "ncols 3\nnrows 2\nxllcenter 7\nyllcenter 44.999\ncellsize 0.001\nNODATA_value -9999\nbyteorder LSBFIRST\n";
const ENVI = `ENVI
description = {
samples = 9}
samples = 3
lines = 2
bands = 2
data type = 5
header offset = 8
data ignore value = -9999
map info = {Geographic Lat/Lon, 1.5, 1.5, 7, 45, 0.001, 0.001, WGS-84, units=Degrees}
`;

describe.each([
  ["a.bil", `${ESRI}BYTEORDER M\n`, bytesOf(Buffer.from(Int16Array.from(values).buffer).swap16())],
  ["a.bil", `${ESRI}NBANDS 2\n`, bytesOf(Int16Array.of(...values.slice(0, 3), 9, 9, 9, ...values.slice(3), 9, 9, 9))],
  ["a.flt", FLT, bytesOf(Float32Array.from(values))],
  ["a.dat", `${ENVI}interleave = bip\n`, bytesOf(Float64Array.of(0, ...values.flatMap((value) => [value, 9])))],
  ["a", `${ENVI}interleave = bsq\n`, bytesOf(Float64Array.of(0, ...values, ...values.map(() => 9)))],
])("%s with its header (%#)", (name, header, bytes) => {
  test("is read in its place, loose or zipped", async () => {
    const zip = zipSync({ [name]: bytes, "a.hdr": utf8(header), "readme.txt": utf8("hello") });
    for (const data of [await dataOf(name, bytes, beside({ "a.hdr": header })), await dataOf("a.zip", zip)]) {
      expect(rowsOf(data)).toEqual(rows);
      expect(gridToPlace(data, 0, 0)).toEqual({ lat: expect.closeTo(45, 9), lon: expect.closeTo(7, 9) });
    }
    expect(await identify("a.zip", zip)).toEqual({ kind: "heights" });
  });

  test.each(["a BOM", "CRLF", "blank lines", "indents and trailing blanks"])("reads the same with %s", async (how) => {
    expect(await readRows(name, bytes, beside({ "a.hdr": resavings[how](header) }))).toEqual(rows);
  });

  test("says when it is cut off", async () => {
    await expect(open(name, bytes.subarray(0, 10), beside({ "a.hdr": header }))).rejects.toThrow(
      /a.hdr promises.*cut off/,
    );
  });
});

test("a BIL without its header names the header", async () => {
  await expect(open("dem.bil", new Uint8Array(800))).rejects.toThrow("dem.bil: its size and layout are in dem.hdr");
});

test("DTED is read from its columns", async () => {
  const header = utf8("UHL10720000W0530000S00600030".padEnd(47) + "00030002".padEnd(3428 - 47));
  const word = (value) =>
    Number.isNaN(value) ? [255, 255] : [(Math.abs(value) >> 8) | (value < 0 ? 128 : 0), Math.abs(value) & 255];
  const columns = [0, 1, 2].map((x) =>
    Uint8Array.of(0xaa, 0, 0, x, 0, x, 0, 0, ...word(rows[1][x]), ...word(rows[0][x]), 0, 0, 0, 0),
  );
  const file = concat([header, ...columns]);
  const data = await dataOf("s53.dt1", file);
  expect(rowsOf(data)).toEqual(rows);
  expect(gridToPlace(data, 2, 1)).toEqual({ lat: expect.closeTo(-53, 9), lon: expect.closeTo(-72 + 12 / 3600, 9) });
  await expect(open("s53.dt1", file.subarray(0, -1))).rejects.toThrow("cut off");
});

describe("WebP", async () => {
  const wasmBinary = readFileSync(new URL(import.meta.resolve("@jsquash/webp/codec/enc/webp_enc.wasm")));
  const encoder = await createEncoder({ wasmBinary });
  const webp = (colorAt, lossless) =>
    encoder.encode(bytesOf(grid(Uint32Array, 40, 24, colorAt)), 40, 24, { ...defaultOptions, lossless });

  test("is an elevation tile when it is lossless", async () => {
    const file = webp((x, y) => 0xff000000 | (128 + ((200 + 9 * x + y) >> 8)) | (((200 + 9 * x + y) & 255) << 8), 1);
    expect(await dataOf("a.webp", file)).toMatchObject({ width: 40, height: 24, min: 200, max: 574, metresPerUnit: 1 });
    expect(await identify("a.webp", file)).toEqual({ kind: "heights", size: [40, 24] });
    await expect(open("a.webp", file.subarray(0, -9))).rejects.toThrow("the WebP is cut off");
  });

  test("is a picture, with its alpha", async () => {
    const file = webp(() => 0x802040c8, 0);
    const { data } = await dataOf("a.webp", file, { as: "picture" });
    expect([...data.subarray(0, 4)]).toEqual([200, 64, 32, 128].map((level) => expect.closeTo(level, -1)));
    expect(await identify("a.webp", file)).toEqual({ kind: "picture", size: [40, 24] });
  });
});

test("another RGB encoding takes a base and a step", async () => {
  const file = png(2, 2, (x, y, channel) => [y, x, 0][channel], { channels: 3 });
  expect(await readRows("a.png", file, { corrections: { base: -500, step: 0.25 } })).toEqual([
    [-500, -436],
    [15884, 15948],
  ]);
});

test.each([
  ["a.nc", "CDF\x01\0\0", "NetCDF or HDF: convert it with gdal_translate -sds a.nc out.tif"],
  ["a.hdf", "\x0e\x03\x13\x01\0", "NetCDF or HDF"],
  ["my map.vrt", '<VRTDataset rasterXSize="2">', "gdal_translate 'my map.vrt' out.tif"],
  [
    "a.dem",
    `${"TITLE".padEnd(144)}     1     1     1    10   0.000000000000000D+00`,
    "a USGS DEM: convert it with gdal_translate",
  ],
  ["a.grd", "DSAA\n2 2\n0 1\n0 1\n1 4\n1 2\n3 4\n", "a Surfer grid: convert it with gdal_translate"],
  ["a.ter", "TERRAGENTERRAIN SIZE", "gdal_translate a.ter out.tif and open that with the correction firstRow=north"],
  ["a.exr", "v/1\x01\x02\0", "OpenEXR: convert it with oiiotool a.exr"],
  ["a.pmtiles", "PMTiles\x03", "pmtiles tile a.pmtiles"],
  ["a.laz", "LASF\0\0", "pdal translate a.laz"],
])("%s is named, with what to do", async (name, start, advice) => {
  await expect(open(name, start)).rejects.toThrow(advice);
  await expect(identify(name, utf8(start))).rejects.toThrow(advice);
});
