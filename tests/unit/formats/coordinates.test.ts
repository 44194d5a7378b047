// Expected places are from gdaltransform, of GDAL 3.6.
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { identify } from "../../../engine/formats/identify.ts";
import { describe as report, reportLines } from "../../../engine/formats/report.ts";
import { findSidecars } from "../../../engine/formats/sidecars.ts";
import { centreOf } from "../../../engine/geo/footprint.ts";
import { gridToPlace } from "../../../engine/geo/georeference.ts";
import { distance } from "../../../engine/geo/place.ts";
import { tiff } from "../../bench/formats/tiff-writer.ts";
import { png, utf8 } from "../../bench/formats/writers.ts";
import { beside, dataOf, notesOf, open, rowsOf } from "./reading.ts";

const heights = Float32Array.of(1, 2, 3, 4);
const [MODEL, RASTER, GEOGRAPHIC, PROJECTED, METHOD, LINEAR_UNIT, VERTICAL] = [
  1024, 1025, 2048, 3072, 3075, 3076, 4096,
];
const centredOn = ([x, y], keys, step = 10, tags) =>
  tiff(2, 2, heights, { step: [step, step], corner: [x - step, y + step], keys, tags });
const asc = (x, y, step = 10) =>
  `ncols 2\nnrows 2\nxllcorner ${x - step}\nyllcorner ${y - step}\ncellsize ${step}\n1 2\n3 4\n`;
const expectAt = (data, [lat, lon], metres = 1) => expect(distance(centreOf(data), { lat, lon })).toBeLessThan(metres);

const geogcs = (datum = "WGS_1984", spheroid = "6378137,298.257223563") =>
  `GEOGCS["GCS",DATUM["D_${datum}",SPHEROID["S",${spheroid}]],PRIMEM["Greenwich",0],UNIT["Degree",0.0174532925199433]]`;
const projcs = (method, parameters, base = geogcs(), unit = '"Meter",1') =>
  `PROJCS["My_Grid",${base},PROJECTION["${method}"],${Object.entries({
    False_Easting: 0,
    False_Northing: 0,
    ...parameters,
  })
    .map(([key, value]) => `PARAMETER["${key}",${String(value)}]`)
    .join()},UNIT[${unit}]]`;
const utm = (meridian, base) =>
  projcs("Transverse_Mercator", { False_Easting: 5e5, Central_Meridian: meridian, Scale_Factor: 0.9996 }, base);
const UTM_10 = utm(-123);
const UTM_PLACE = [45.153477, -123];

describe("a GeoTIFF", () => {
  test.each([
    [32610, [500000, 5000000], UTM_PLACE],
    [2227, [6000000, 2000000], [37.471618, -122.435573], 2],
    [27700, [320000, 510000], [54.479022, -3.236173], 5],
    [2056, [2640000, 1150000], [46.50012, 7.959712]],
    [26711, [400000, 4100000], [37.042665, -118.125402], 15],
    [3031, [400000, -1200000], [-78.39641, 161.565051]],
    [4087, [1000000, 6680000], [60.007461, 8.983153]],
    [2048, [-28000, 3700000], [-33.42568, 19.301069]],
    [3375, [780000, 440000], [3.978718, 105.015779]],
  ])("in EPSG:%i is in its place", async (code, centre, place, metres) => {
    // Many writers give the geographic system as well.
    const data = await dataOf("a.tif", centredOn(centre, { [MODEL]: 1, [GEOGRAPHIC]: 4326, [PROJECTED]: code }));
    expectAt(data, place, metres);
    expect(data.georeference.crs.name).toBe(`EPSG:${code}`);
  });

  test.each([
    ["polar stereographic", { [METHOD]: 15, 3081: [71], 3095: [-39] }, [-400000, -2100000], [70.507438, -49.784298]],
    ["Mercator", { [METHOD]: 7, 3078: [40], 3080: [5] }, [400000, 4000000], [42.547208, 9.684178]],
  ])("in a %s of its own is in its place", async (_, keys, centre, place) => {
    expectAt(
      await dataOf("a.tif", centredOn(centre, { [MODEL]: 1, [GEOGRAPHIC]: 4326, [PROJECTED]: 32767, ...keys })),
      place,
    );
  });

  test("in grads from Paris is in its place", async () => {
    expectAt(
      await dataOf("a.tif", centredOn([1, 50], { [MODEL]: 2, [GEOGRAPHIC]: 4807 }, 0.001)),
      [44.99998, 3.23659],
      3,
    );
  });

  test("whose pixels are points is tied at their centres", async () => {
    const file = tiff(2, 2, heights, {
      step: [1, 1],
      corner: [7, 45],
      keys: { [MODEL]: 2, [RASTER]: 2, [GEOGRAPHIC]: 4326 },
    });
    expect(gridToPlace(await dataOf("a.tif", file), 0, 0)).toEqual({ lat: 45, lon: 7 });
  });

  test.each([
    ["feet, with heights in metres", { [PROJECTED]: 2227, [VERTICAL]: 5703 }, [6e6, 2e6], 3.048, 1],
    ["feet", { [PROJECTED]: 2227 }, [6e6, 2e6], 3.048, 0.3048],
    ["feet, said twice", { [PROJECTED]: 2227, [LINEAR_UNIT]: 9003 }, [6e6, 2e6], 3.048, 0.3048],
    ["metres, with heights in feet", { [PROJECTED]: 26910, [VERTICAL]: 6360 }, [5e5, 5e6], 10.004, 0.3048],
    ["World Mercator", { [PROJECTED]: 3395 }, [0, 8362699], 5.013, 1],
  ])("in %s has true proportions", async (_, keys, centre, cell, metresPerUnit) => {
    const data = await dataOf("a.tif", centredOn(centre, { [MODEL]: 1, ...keys }));
    expect([data.cellSize.map((side) => +side.toFixed(3)), data.metresPerUnit]).toEqual([[cell, cell], metresPerUnit]);
  });

  test("takes the unit of its band, and the report carries it", async () => {
    const tags = { 42112: '<GDALMetadata><Item name="UNITTYPE" sample="0">cm</Item></GDALMetadata>' };
    const facts = report(
      "a.tif",
      await open("a.tif", centredOn([5e5, 5e6], { [MODEL]: 1, [PROJECTED]: 32610 }, 10, tags)),
    );
    expect(facts).toMatchObject({ metresPerUnit: 0.01, crs: "EPSG:32610", centre: { lon: -123 } });
    expect(reportLines(facts)).toEqual(
      expect.arrayContaining(["From 1 to 4 cm, mean 2.5 cm.", "Centre: 45.15348° N, 123.00000° W."]),
    );
  });

  test("of Mars is measured on Mars", async () => {
    const reading = await open(
      "a.tif",
      centredOn([10, 0], { [MODEL]: 2, [GEOGRAPHIC]: 32767, 2057: [3396190], 2058: [3396190] }, 0.01),
    );
    expect(reading.data.cellSize).toEqual([expect.closeTo(592.747, 2), expect.closeTo(592.747, 2)]);
    expect(notesOf(reading)).toContain("radius 3396 km");
  });

  test("in an unknown system says so, and can be corrected", async () => {
    const file = centredOn([5e5, 5e6], { [MODEL]: 1, [PROJECTED]: 1234 });
    const reading = await open("a.tif", file);
    expect(report("a.tif", reading)).toMatchObject({ centre: null, extent: null, crs: null, cellSize: [10, 10] });
    expect(notesOf(reading)).toContain("The coordinate system is unknown");
    expectAt(await dataOf("a.tif", file, { corrections: { crs: "EPSG:32610" } }), UTM_PLACE);
    await expect(open("a.tif", file, { corrections: { crs: "EPSG:1" } })).rejects.toThrow("EPSG:1 is not a known");
    await expect(open("a.tif", file, { corrections: { crs: "degrees" } })).rejects.toThrow("lie outside EPSG:4326");
  });

  test.each([
    [1, 0, 0, -1],
    [-1, 0, 0, -1],
    [1, 0, 0, 1],
    [-1, 0, 0, 1],
    [0, 1, 1, 0],
    [0, -1, 1, 0],
    [0, 1, -1, 0],
    [0, -1, -1, 0],
  ])("stored along (%i, %i) and (%i, %i) comes out north up", async (a, b, c, d) => {
    // Each height spells its own place: 100 * latitude + longitude.
    const stored = Float32Array.from(
      { length: 6 },
      (_, i) => 100 * (40 + b * (i % 3) + d * Math.floor(i / 3)) + 10 + a * (i % 3) + c * Math.floor(i / 3),
    );
    const matrix = Float64Array.of(a, c, 0, 10, b, d, 0, 40, 0, 0, 0, 0, 0, 0, 0, 1);
    const data = await dataOf(
      "a.tif",
      tiff(3, 2, stored, { keys: { [MODEL]: 2, [RASTER]: 2, [GEOGRAPHIC]: 4326 }, tags: { 34264: matrix } }),
    );
    const { lat, lon } = gridToPlace(data, 0, 0);
    expect(rowsOf(data)).toEqual(rowsOf(data).map((row, y) => row.map((_, x) => 100 * (lat - y) + lon + x)));
  });

  test("of imagery carries its place too", async () => {
    const file = tiff(2, 2, Uint8Array.of(255, 0, 0, 0, 200, 0, 0, 0, 90, 9, 90, 9), {
      channels: 3,
      step: [10, 10],
      corner: [499990, 5000010],
      keys: { [MODEL]: 1, [PROJECTED]: 32610 },
    });
    expectAt(await dataOf("a.tif", file, { as: "picture" }), UTM_PLACE);
    expect(await identify("a.tif", file)).toMatchObject({ kind: "picture", placed: true });
  });
});

describe("a .prj file", () => {
  test.each([
    ["UTM", UTM_10, [5e5, 5e6], UTM_PLACE],
    ["a PROJ string", "+proj=utm +zone=10 +datum=WGS84\n", [5e5, 5e6], UTM_PLACE],
    ["ArcInfo's keywords", "Projection UTM\r\nZone 10\r\nDatum NAD83\r\nUnits METERS\r\n", [5e5, 5e6], UTM_PLACE],
    ["Web Mercator", projcs("Mercator_Auxiliary_Sphere", {}), [1e6, 8.4e6], [60.001177, 8.983153]],
    [
      "a northern polar stereographic",
      projcs("Stereographic_North_Pole", { Central_Meridian: -45, Standard_Parallel_1: 70 }),
      [170000, -1950000],
      [72.072521, -40.01758],
    ],
    [
      "a Mercator with a parallel",
      projcs("Mercator", { Central_Meridian: 5, Standard_Parallel_1: 40 }),
      [4e5, 4e6],
      [42.547208, 9.684178],
    ],
    ["ED50", utm(-3, geogcs("European_1950", "6378388,297")), [5e5, 44e5], [39.748036, -3.001282], 10],
    [
      "NAD27",
      utm(-117, geogcs("North_American_1927", "6378206.4,294.9786982")),
      [4e5, 41e5],
      [37.042665, -118.125402],
      15,
    ],
  ])("of %s places a grid", async (_, prj, centre, place, metres) => {
    expectAt(await dataOf("a.asc", asc(...centre), beside({ "a.prj": prj })), place, metres);
  });

  test("gives the unit of heights in a compound system", async () => {
    const prj = `${UTM_10},VERTCS["NAVD_1988",VDATUM["NAVD"],UNIT["Foot_US",0.3048006096012192]]`;
    const data = await dataOf("a.asc", asc(5e5, 5e6), beside({ "a.prj": prj }));
    expect([data.metresPerUnit, data.cellSize[0]]).toEqual([0.3048, expect.closeTo(10.004, 3)]);
  });

  test("with a datum whose shift is unknown says so", async () => {
    const reading = await open("a.asc", asc(5e5, 5e6), beside({ "a.prj": utm(9, geogcs("Mine", "6378388,297")) }));
    expect(notesOf(reading)).toContain("a few hundred metres off");
  });

  test.each([projcs("Nonesuch", {}, geogcs(), '"Foot",0.3048'), 'LOCAL_CS["Site",UNIT["Foot",0.3048]]'])(
    "of an unsupported system still gives its unit",
    async (prj) => {
      const data = await dataOf("a.asc", asc(5e5, 5e6), beside({ "a.prj": prj }));
      expect([data.georeference.crs, data.cellSize]).toEqual([null, [3.048, 3.048]]);
    },
  );
});

describe("coordinates with no system", () => {
  const globe = `ncols 4\nnrows 2\nxllcorner -180\nyllcorner -90\ncellsize 90\n1 2 3 4\n5 6 7 8\n`;
  const crsOf = async (text, options) => (await dataOf("a.asc", text, options)).georeference.crs?.name;

  test("are degrees or metres where only one is plausible", async () => {
    for (const text of [globe, asc(7, 45, 0.001), asc(7, 45, 0.0166667)]) expect(await crsOf(text)).toBe("EPSG:4326");
    for (const text of [asc(5e5, 45, 0.5), asc(0.5, 0.5, 0.5), asc(40, 40, 5)])
      expect(await crsOf(text)).toBeUndefined();
  });

  test("are asked about where both are", async () => {
    const text = asc(10, 20, 0.5);
    await expect(open("a.asc", text)).rejects.toThrow('could be degrees or metres: set the "crs" correction');
    expectAt(await dataOf("a.asc", text, { corrections: { crs: "degrees" } }), [20, 10]);
    expect((await dataOf("a.asc", text, { corrections: { crs: "metres" } })).cellSize).toEqual([0.5, 0.5]);
    expect((await dataOf("a.asc", text, { corrections: { cellSize: [2, 2] } })).cellSize).toEqual([2, 2]);
  });

  test("keep their precision in a list of points", async () => {
    const points = Array.from(
      { length: 9 },
      (_, i) => `${-152.5 + (i % 3) / 108000} ${60 + Math.floor(i / 3) / 108000} ${i}`,
    );
    expect((await dataOf("a.xyz", points.join("\n"))).cellSize).toEqual([
      expect.closeTo(0.517, 3),
      expect.closeTo(1.032, 3),
    ]);
  });
});

describe("sidecars", () => {
  const picture = png(2, 2, (x) => 100 * x);
  const world = "10\r\n0\r\n0\r\n-10\r\n499995\r\n5000005\r\n";

  test("are found by name, in any case, in the same folder", () => {
    const found = ["d/A.PRJ", "d/a.pgw", "d/a.png.aux.xml"];
    expect(findSidecars("d/a.png", [...found, "a.prj", "d/a.tfw", "d/a.hdr", "d/a.png", "d/b.prj"])).toEqual(found);
  });

  test.each(["picture", "heights"])("place a PNG that is read as %s", async (as) => {
    const aux = `<PAMDataset><SRS>${UTM_10}</SRS><GeoTransform> 4.9999e+05, 10, 0, 5000010, 0, -10</GeoTransform></PAMDataset>`;
    for (const files of [{ "a.pgw": world, "a.prj": UTM_10 }, { "a.png.aux.xml": aux }])
      expectAt(await dataOf("a.png", picture, { as, ...beside(files) }), UTM_PLACE);
  });

  test("are found inside a zip", async () => {
    const file = zipSync({ "d/a.asc": utf8(asc(5e5, 5e6)), "d/a.prj": utf8(UTM_10), "a.prj": utf8(utm(9)) });
    expectAt(await dataOf("a.zip", file), UTM_PLACE);
  });

  test("that are cut short are named", async () => {
    await expect(open("a.png", picture, beside({ "a.pgw": "10\n0\n" }))).rejects.toThrow(
      "a.pgw does not hold six numbers",
    );
  });
});
