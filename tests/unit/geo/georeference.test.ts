import fc from "fast-check";
import { expect, test } from "vitest";
import { heightfieldFrom } from "../../../engine/formats/heightfield.ts";
import { resample, resamplePixels } from "../../../engine/formats/resample.ts";
import { loadProjection, projectionOf } from "../../../engine/geo/crs.ts";
import { WEB_MERCATOR, WGS84 } from "../../../engine/geo/known-systems.ts";
import { centreOf, extentOf, groundCellSize, northAngle } from "../../../engine/geo/footprint.ts";
import { gridToPlace, placeToGrid } from "../../../engine/geo/georeference.ts";
import { distance, formatPlace } from "../../../engine/geo/place.ts";

const UTM = { name: "UTM", definition: "+proj=utm +zone=10 +datum=WGS84", geographic: false };
const POLAR = { name: "Polar", definition: "+proj=stere +lat_0=-90 +lat_ts=-71 +datum=WGS84", geographic: false };
await Promise.all([UTM, POLAR, WEB_MERCATOR].map(loadProjection));

const raster = (crs, transform, width = 101, height = 81) => ({ width, height, georeference: { crs, transform } });
const close = (values, digits = 6) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, expect.closeTo(value, digits)]));

test("distances are those of the ellipsoid", () => {
  expect(distance({ lat: 0, lon: 0 }, { lat: 0, lon: 1 })).toBeCloseTo(111319.49, 1);
  expect(distance({ lat: 44.5, lon: 7 }, { lat: 45.5, lon: 7 })).toBeCloseTo(111131.78, 1);
  expect(distance({ lat: 0, lon: 179.5 }, { lat: 0, lon: -179.5 })).toBeCloseTo(111319.49, 1);
  expect(formatPlace({ lat: -8.25, lon: -34.5 }, 2)).toBe("8.25° S, 34.50° W");
});

test.each([
  ["UTM, rotated", raster(UTM, [24, 18, 18, -24, 600000, 5100000])],
  ["degrees across the antimeridian", raster(WGS84, [0.001, 0, 0, -0.001, 179.95, -16])],
  ["Web Mercator", raster(WEB_MERCATOR, [20, 0, 0, -20, 1e6, 8e6])],
])("in %s, places, the grid and cell sizes agree", (_, placed) => {
  const terrain = { ...placed, cellSize: groundCellSize(placed) };
  const property = fc.property(
    fc.integer({ min: -20, max: 120 }),
    fc.integer({ min: -20, max: 100 }),
    (column, row) => {
      const place = gridToPlace(terrain, column, row);
      expect(placeToGrid(terrain, place)).toEqual([expect.closeTo(column, 4), expect.closeTo(row, 4)]);
      const local = [column - (placed.width - 1) / 2, row - (placed.height - 1) / 2].map(
        (cells, axis) => cells * terrain.cellSize[axis],
      );
      expect(Math.abs(Math.hypot(...local) - distance(place, centreOf(terrain)))).toBeLessThan(2);
    },
  );
  fc.assert(property, { seed: 1 });
});

test("an extent may cross the antimeridian, hold a pole or circle the globe", () => {
  expect(extentOf(raster(WGS84, [0.5, 0, 0, -0.5, 179.25, 0.75], 4, 4))).toEqual({
    west: 179,
    south: -1,
    east: -179,
    north: 1,
  });
  expect(extentOf(raster(POLAR, [1000, 0, 0, -1000, -9000, 9000]))).toMatchObject({
    west: -180,
    east: 180,
    south: -90,
  });
  expect(extentOf(raster(WGS84, [1, 0, 0, -1, 0.5, 89.5], 360, 180))).toEqual({
    west: -180,
    south: -90,
    east: 180,
    north: 90,
  });
});

test("north turns with the grid", () => {
  expect(northAngle(raster(UTM, [0, 30, 30, 0, 498800, 5e6]))).toBeCloseTo(90, 3);
  expect(northAngle(raster(WGS84, [0.01, 0, 0, -0.01, 7, 45]))).toBeCloseTo(0, 6);
});

test("resampling keeps the corner samples of heights, and the outer edges of a picture", () => {
  const { georeference } = raster(UTM, [30, 0, 0, -30, 5e5, 5e6]);
  const field = heightfieldFrom(9, 5, new Float32Array(45), { georeference });
  expect(gridToPlace(resample(field, 4, 3), 3, 2)).toEqual(close(gridToPlace(field, 8, 4), 9));
  const pixels = { kind: "pixels", width: 9, height: 5, data: new Uint8Array(180), georeference };
  expect(extentOf(resamplePixels(pixels, 4, 3))).toEqual(close(extentOf(pixels), 9));
});

test("a system that was never loaded says so", () => {
  expect(() => projectionOf({ name: "Mine", definition: "+proj=moll" })).toThrow("Mine is used before loadProjection");
});
