import { describe, expect, test } from "vitest";
import { Material } from "../../../engine/components/material.ts";
import * as climate from "../../../engine/geo/climate.ts";
import { WGS84 } from "../../../engine/geo/known-systems.ts";
import { geometryOf } from "../../../engine/scene/geometry.ts";
import { waterAndBaseOf } from "../../../engine/scene/water-level.ts";
import { lightingOf } from "../../../engine/systems/lighting.ts";
import { paletteAt } from "../../../engine/terrain/biome-palettes.ts";
import { groundNamed } from "../../../engine/terrain/ground.ts";
import { groundCoverOf } from "../../../engine/terrain/ground-cover.ts";
import { openSeaMap, SEA_MAP_SIDE } from "../../../engine/terrain/open-sea.ts";
import { fieldOf, placedField, terrainWorld } from "./support.ts";

const PLACES = {
  utah: { lat: 38.9, lon: -110.3 },
  sahara: { lat: 24, lon: 10 },
  santaMonica: { lat: 34.1, lon: -118.6 },
  everest: { lat: 28, lon: 86.9 },
  alps: { lat: 46.5, lon: 8 },
  lapland: { lat: 68, lon: 19 },
  greenland: { lat: 72, lon: -40 },
  borneo: { lat: 1, lon: 114 },
  oregonCoast: { lat: 45, lon: -123.9 },
  deathValley: { lat: 36.25, lon: -116.8 },
  blackSea: { lat: 43, lon: 34 },
};
const METRES = { cellSize: [100, 100], metresPerUnit: 1 };
const cone = (low, high) => (x, z) => high - (high - low) * Math.min(1, Math.hypot(x - 32, z - 32) / 30);

async function open(field, Mesh = {}, material = {}) {
  const { world } = await terrainWorld(field, { Mesh, Material: { water: "sea", ...material } });
  const entity = world.find("terrain");
  const [geometry, values] = [geometryOf(world, entity), world.get(entity, Material)];
  const ground = groundNamed(world, "terrain");
  const drawnAt = (x, z) => ground.heightAt(...[x, z].map((at, i) => (at - 32) * field.cellSize[i]));
  return { geometry, drawnAt, cover: groundCoverOf(geometry, values), ...waterAndBaseOf(geometry, values) };
}

describe("ground cover", () => {
  test.each([
    ["alps", [1800, 2400], [2300, 3000]],
    ["everest", [3700, 4200], [4800, 5600]],
    ["santaMonica", [3000, 3700], [3500, 4600]],
    ["lapland", [300, 800], [700, 1400]],
    ["borneo", [3400, 4000], [4400, 5000]],
  ])("the tree line and snow line of %s", (name, trees, snow) => {
    const { treeLine, snowLine } = paletteAt(climate, PLACES[name]);
    expect(treeLine).toSatisfy((line) => line > trees[0] && line < trees[1]);
    expect(snowLine).toSatisfy((line) => line > snow[0] && line < snow[1]);
  });

  test("deserts are tan and treeless, rainforest is green and wooded, and an ice cap is white to the sea", () => {
    for (const desert of [PLACES.utah, PLACES.sahara]) {
      const { colors, forestLine, copses } = paletteAt(climate, desert);
      expect([colors[0] > colors[1], forestLine > 2000, copses < 0.1]).toEqual([true, true, true]);
    }
    const { colors, forestLine } = paletteAt(climate, PLACES.borneo);
    expect([colors[1] > colors[0], forestLine < 0]).toEqual([true, true]);
    expect(paletteAt(climate, PLACES.greenland).snowLine).toBeLessThan(0);
  });

  test("the map answers everywhere, the poles and the antimeridian included", () => {
    for (let lat = -90; lat <= 90; lat += 7.5)
      for (let lon = -180; lon <= 180; lon += 11.25)
        expect(Object.values(paletteAt(climate, { lat, lon })).flat().every(Number.isFinite)).toBe(true);
  });

  test("lines follow true altitude, in any unit, and not the file's range", async () => {
    const { cover: low } = await open(placedField(65, 65, cone(100, 2400), PLACES.santaMonica));
    expect(low.mean.snowLine).toBeGreaterThan(1.4);
    const high = placedField(65, 65, cone(3000, 8000), PLACES.everest);
    const { mean } = (await open(high)).cover;
    expect([mean.treeLine, mean.snowLine]).toEqual([expect.closeTo(0.19, 1), expect.closeTo(0.41, 1)]);
    const feet = placedField(65, 65, cone(3000 / 0.3048, 8000 / 0.3048), PLACES.everest);
    expect((await open({ ...feet, metresPerUnit: 0.3048 })).cover.mean.snowLine).toBeCloseTo(mean.snowLine, 3);
  });

  test("a wide terrain changes with its climates", async () => {
    const africa = placedField(65, 65, cone(200, 400), { lat: 12, lon: 20, degrees: 0.4 });
    const { palettes } = (await open(africa)).cover;
    expect([palettes[0].copses, palettes.at(-1).copses]).toEqual([0, expect.closeTo(0.55, 1)]);
  });

  test("a named palette, and a terrain with no place, ignore the climate", async () => {
    const named = await open(placedField(65, 65, cone(0, 3000), PLACES.sahara), {}, { palette: "alpine" });
    const unplaced = await open(fieldOf(65, 65, cone(100, 3000), METRES));
    expect(named.cover.mean).toMatchObject({ treeLine: 0.56, snowLine: 0.7 });
    expect(unplaced.cover).toBe(named.cover);
    expect(unplaced.geometry.site).toBeUndefined();
  });

  test("another planet has no forest, snow or sea", async () => {
    const crs = { ...WGS84, planet: [3396190, 3376200] };
    const { cover, water } = await open(placedField(65, 65, cone(-3000, 5000), { ...PLACES.borneo, crs }));
    expect(water).toBeUndefined();
    expect([cover.mean.woods < -1.6, cover.mean.copses, cover.mean.snowLine > 2]).toEqual([true, 0, true]);
  });

  test("a plain is exaggerated less than hills of the same shape", async () => {
    const drawnRise = async (top) => {
      const { drawnAt } = await open(placedField(65, 65, cone(200, top), PLACES.alps), { steepness: 0.3 });
      return drawnAt(32, 32) - drawnAt(0, 32);
    };
    expect(await drawnRise(240)).toBeLessThan((await drawnRise(800)) / 4);
  });
});

describe("water", () => {
  const valley = (x) => 8 * Math.abs(x - 32) - 80;

  test("a closed basin below sea level is dry, placed or not, unless it lies in the ocean", async () => {
    const bowl = cone(300, -80);
    expect((await open(fieldOf(65, 65, bowl, METRES))).water).toBeUndefined();
    expect((await open(placedField(65, 65, bowl, PLACES.oregonCoast))).water).toBeUndefined();
    expect((await open(placedField(65, 65, bowl, PLACES.blackSea))).water).toBe(0);
  });

  test("low ground that the border cuts is sea on a coast, and dry in an inland desert", async () => {
    expect((await open(placedField(65, 65, valley, PLACES.oregonCoast))).water).toBe(0);
    expect((await open(placedField(65, 65, valley, PLACES.deathValley))).water).toBeUndefined();
  });

  test("a basin stays dry beside a sea, until water is asked for at a level", async () => {
    const field = fieldOf(65, 65, (x, z) => (x < 10 ? -30 : Math.hypot(x - 40, z - 32) < 8 ? -60 : 100), METRES);
    const { drawnAt } = await open(field);
    expect([drawnAt(3, 32), drawnAt(40, 32)]).toEqual([expect.closeTo(0), expect.closeTo(-60)]);
    const flooded = await open(field, {}, { water: "level", waterLevel: 0.5 });
    expect(flooded.drawnAt(40, 32)).toBeCloseTo(20);
  });

  test("smoothing whole-number heights leaves the sea level up to the shore", async () => {
    const { drawnAt } = await open(
      fieldOf(65, 65, (x) => Math.max(0, 7 * (x - 30)), METRES),
      { refine: true },
    );
    for (let x = 15; x <= 30; x++) expect(drawnAt(x, 32)).toBeLessThan(1e-3);
  });

  test("open sea lies all round an island, and only off the wet side of a mainland", async () => {
    const island = await open(fieldOf(65, 65, cone(0, 500), METRES));
    expect([island.coastal, openSeaMap(island.geometry, 0)]).toEqual([true, undefined]);
    const mainland = await open(fieldOf(65, 65, (x) => Math.max(0, 7 * (x - 20)), METRES));
    const map = openSeaMap(mainland.geometry, 0);
    const middle = (SEA_MAP_SIDE / 2) * SEA_MAP_SIDE;
    expect([map[middle] > 120, map[middle + SEA_MAP_SIDE - 1] < 5]).toEqual([true, true]);
  });
});

describe("the true sun", () => {
  async function sunAt(date, field = placedField(65, 65, cone(0, 900), { lat: 45, lon: 15 }), Transform = {}) {
    const { world } = await terrainWorld(field, { Transform }, [{ Light: { kind: "sun", date } }]);
    const [east, up, south] = lightingOf(world).lighting.directional[0].vector;
    return [(Math.atan2(east, -south) + 2 * Math.PI) % (2 * Math.PI), Math.asin(up)].map((at) => (at * 180) / Math.PI);
  }
  const near = (...angles) => angles.map((angle) => expect.closeTo(angle, -0.3));

  test("at the solstice's noon it is due south, at 90 - latitude + 23.4 degrees, by any clock", async () => {
    for (const date of ["2025-06-21T12:02", "2025-06-21T11:02Z", "2025-06-21T13:02:00+02:00"])
      expect(await sunAt(date)).toEqual(near(180, 68.4));
  });

  test("it follows true north on a turned grid and a turned terrain, and ignores exaggeration", async () => {
    const field = placedField(65, 65, cone(0, 900), { lat: 45, lon: 15 });
    // Columns run north, and rows east.
    const georeference = { crs: WGS84, transform: [0, 0.002, 0.002, 0, 15 - 0.064, 45 - 0.064] };
    const noon = "2025-12-21T11:58";
    expect(await sunAt(noon, { ...field, georeference })).toEqual(near(270, 21.6));
    expect(await sunAt(noon, field, { rotation: [0, 90, 0], scale: [1, 3, 1] })).toEqual(near(90, 21.6));
  });

  test("with no place the bearing and elevation hold, and a wrong date is refused", async () => {
    expect(await sunAt("2025-06-21T12:00", fieldOf(9, 9, cone(0, 9)))).toEqual(near(235, 24));
    for (const date of ["noon", "2025-06-21", "2025-02-30T12:00", "2025-06-21T25:00"])
      await expect(sunAt(date)).rejects.toThrow("Expected a date and time");
  });
});
