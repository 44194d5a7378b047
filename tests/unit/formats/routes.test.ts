import { FitBaseType, FitEncoder } from "fit-file-parser";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { identify } from "../../../engine/formats/identify.ts";
import { describe as report } from "../../../engine/formats/report.ts";
import { geoJson, gpx } from "../../bench/formats/routes.ts";
import { utf8 } from "../../bench/formats/writers.ts";
import { dataOf, notesOf, open, resavings } from "./reading.ts";

// prettier-ignore
const LINE = [[10, 45], [10, 45.01], [10, 45.02]];
/** Of 0.02 degrees of the meridian at 45 N, whose radius of curvature is 6,367,382 m. */
const LENGTH = 2222.64;
const HUT = '<wpt lat="45.01" lon="10"><name>Hut</name></wpt>\n';

const kml = (geometry) => `<?xml version="1.0"?>
<kml xmlns="http://www.opengis.net/kml/2.2">
<Document><Placemark><name>Été &amp; co</name>${geometry}</Placemark>
<Placemark><name>Hut</name><Point><coordinates>10,45.01</coordinates></Point></Placemark></Document></kml>`;
const KML = kml(`<LineString><coordinates>\n${LINE.join("\n")}\n</coordinates></LineString>`);

const position = ([lon, lat]) =>
  `<Position><LatitudeDegrees>${lat}</LatitudeDegrees><LongitudeDegrees>${lon}</LongitudeDegrees></Position>`;
const trackpoints = (points) =>
  `<Track>${points.map((point) => `<Trackpoint>${position(point)}</Trackpoint>\n`).join("")}</Track>`;
const TCX = `<TrainingCenterDatabase><Courses><Course><Name>Été &amp; co</Name>${trackpoints(LINE)}
<CoursePoint><Name>Hut</Name>${position(LINE[1])}</CoursePoint></Course></Courses></TrainingCenterDatabase>`;

function fit() {
  const angle = (number, degrees) => ({
    number,
    size: 4,
    baseType: FitBaseType.Sint32,
    value: Math.round((degrees * 2 ** 31) / 180),
  });
  const text = (number, words) => {
    const value = FitEncoder.string(words);
    return { number, size: value.length, baseType: FitBaseType.String, value };
  };
  const encoder = new FitEncoder().writeMessage(31, [text(5, "Été & co")]);
  for (const [lon, lat] of LINE) encoder.writeMessage(20, [angle(0, lat), angle(1, lon)]);
  return encoder.writeMessage(32, [angle(2, 45.01), angle(3, 10), text(6, "Hut")]).close();
}

const hut = { type: "Feature", properties: { name: "Hut" }, geometry: { type: "Point", coordinates: LINE[1] } };
const FILES = {
  "a.gpx": gpx([LINE], HUT),
  "a.kml": KML,
  // Its prefix is never declared.
  "track.kml": kml(
    `<gx:Track>${LINE.map((point) => `<gx:coord>${point.join(" ")} 0</gx:coord>`).join("\n")}</gx:Track>`,
  ),
  "a.kmz": zipSync({ "doc.kml": utf8(KML), "files/icon.png": new Uint8Array(9000) }),
  "a.json": JSON.stringify({ type: "FeatureCollection", features: [JSON.parse(geoJson([LINE])), hut] }, null, 1),
  "a.tcx": TCX,
  "a.fit": fit(),
};

describe.each(Object.entries(FILES))("%s", (name, content) => {
  const near = (lat) => ({ lat: expect.closeTo(lat, 6), lon: expect.closeTo(10, 6) });

  test("is a route", async () => {
    expect(await identify(name, typeof content === "string" ? utf8(content) : content)).toEqual({ kind: "route" });
    expect(report(name, await open(name, content))).toMatchObject({
      kind: "route",
      name: "Été & co",
      points: 3,
      length: expect.closeTo(LENGTH, 1),
      start: near(45),
      end: near(45.02),
      waypoints: [{ name: "Hut", ...near(45.01) }],
    });
  });

  test("says when it is cut off", () =>
    expect(open(name, content.slice(0, Math.floor(0.8 * content.length)))).rejects.toThrow("cut off"));

  if (typeof content !== "string") return;
  test.each(["a BOM", "CRLF", "CR", "blank lines"])("reads the same with %s", async (way) =>
    expect(await dataOf(name, resavings[way](content))).toEqual(await dataOf(name, content)),
  );
});

test("a gap between segments adds no length, and the laps of an activity have no gaps", async () => {
  const east = LINE.map(([lon, lat]) => [lon + 1, lat]);
  expect((await dataOf("a.gpx", gpx([LINE, east]))).length).toBeCloseTo(2 * LENGTH, 1);
  const laps = [LINE.slice(0, 2), [LINE[2], LINE[2]]].map((lap) => `<Lap>${trackpoints(lap)}</Lap>`).join("");
  const activity = `<TrainingCenterDatabase><Activities><Activity>${laps}</Activity></Activities></TrainingCenterDatabase>`;
  expect((await dataOf("a.tcx", activity)).length).toBeCloseTo(LENGTH, 1);
});

test("a planned route beside a track is not walked twice", async () => {
  const planned = `<rte>${LINE.map(([lon, lat]) => `<rtept lat="${lat}" lon="${lon}"/>`).join("")}</rte>`;
  for (const text of [gpx([LINE], planned), gpx([], planned)])
    expect((await dataOf("a.gpx", text)).length).toBeCloseTo(LENGTH, 1);
});

test("points from before the first fix are left out", async () => {
  const reading = await open("a.gpx", gpx([[[0, 0], ...LINE]]));
  expect(reading.data.length).toBeCloseTo(LENGTH, 1);
  expect(notesOf(reading)).toContain("Left out 1");
});

test.each([
  ["new", ""],
  ["Untitled Path", ""],
  ["Track 001", ""],
  ["2024-05-01 08:12", ""],
  ["New York", "New York"],
  ["Route des Crêtes", "Route des Crêtes"],
])("a track called %j has the name %j", async (given, name) =>
  expect((await dataOf("track.gpx", gpx([LINE]).replace("Été &amp; co", given))).name).toBe(name),
);

test.each([
  ["andorra.gpx", "Andorra"],
  ["walks/Morning_Hike (2).gpx", "Morning Hike"],
  ["tour-du-lac.gpx", "Tour du lac"],
  ["Mont-Blanc 2024.gpx", "Mont-Blanc 2024"],
  ["2024-05-01_1234567_GR20 day 3.gpx", "GR20 day 3"],
  ["2024-05-01-écrins.gpx", "Écrins"],
  ["2024-05-01T08-12-33Z.gpx", ""],
  ["activity_1234567.gpx", ""],
  ["A5BK3021.GPX", ""],
  ["550e8400-e29b-41d4-a716-446655440000.gpx", ""],
  ["export.gpx", ""],
])("a track with no name, in %j, has the name %j", async (file, name) =>
  expect((await dataOf(file, gpx([LINE]).replace("Été &amp; co", "Track 1"))).name).toBe(name),
);

test("a polygon is an outline, and bare points are joined", async () => {
  expect((await dataOf("a.geojson", geoJson([[...LINE, LINE[0]]], "Polygon"))).segments).toMatchObject([
    { outline: true },
  ]);
  expect(
    (
      await dataOf(
        "a.geojson",
        geoJson(
          LINE.map((point) => point.map(String)),
          "MultiPoint",
        ),
      )
    ).length,
  ).toBeCloseTo(LENGTH, 1);
});

test("a route may cross the antimeridian", async () => {
  const { length, extent } = await dataOf(
    "a.gpx",
    gpx([
      [
        [179.99, 1],
        [-179.99, 1],
      ],
    ]),
  );
  expect(length).toBeCloseTo(2226, 0);
  expect(extent).toMatchObject({ west: 179.99, east: expect.closeTo(-179.99, 6) });
});

test.each([
  [
    "a.geojson",
    geoJson([
      [
        [600_000, 5e6],
        [600_100, 5e6],
      ],
    ]),
    "save it in WGS 84 degrees",
  ],
  ["a.geojson", geoJson(null), "coordinates are missing"],
  ["a.geojson", geoJson(LINE, "linestring"), '"linestring" is not one of its types'],
  ["a.gpx", gpx([[LINE[0], LINE[0]]]), "at one place"],
  ["a.gpx", gpx([]), "holds no line"],
  [
    "a.gpx",
    gpx([
      [
        ["10,5", "45,1"],
        ["10,6", "45,2"],
      ],
    ]),
    "decimal comma",
  ],
  ["a.gpx", "1 2\n3 4", "is not GPX"],
])("a faulty %s is refused, with the cause", (name, text, cause) => expect(open(name, text)).rejects.toThrow(cause));
