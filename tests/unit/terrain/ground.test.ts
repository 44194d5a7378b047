import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Material, Transform, groundOf } from "../../../engine/index.ts";
import { geometryOf } from "../../../engine/scene/geometry.ts";
import { fieldOf, terrainWorld, wildField } from "./support.ts";

const METRES = { cellSize: [1, 1], metresPerUnit: 1 };
const open = async (...args) => {
  const { world } = await terrainWorld(...args);
  const terrain = world.entity("terrain");
  return { world, terrain, ground: () => groundOf(world, terrain), geometry: geometryOf(world, terrain) };
};

describe("queries", () => {
  test("a cell with corners 0, 1, 1, 0 is two triangles, at any scale", async () => {
    const { world, terrain, ground } = await open(fieldOf(2, 2, (x, z) => x ^ z, METRES));
    expect(ground().heightAt(0, 0)).toBeCloseTo(1);
    expect(ground().heightAt(-0.25, -0.25)).toBeCloseTo(0.5);
    expect(ground().heightAt(0.4, 0.3)).toBeCloseTo(0.3);
    ground()
      .normalAt(-0.25, -0.25)
      .forEach((part, axis) => expect(part).toBeCloseTo([-1, 1, -1][axis] / Math.sqrt(3)));
    world.set(terrain, Transform, { scale: [10, 3, 10], position: [0, 5, 0] });
    expect(ground().heightAt(-2.5, -2.5)).toBeCloseTo(6.5);
  });

  test("a ray stops on the ground, at its first crossing", async () => {
    const ground = (await open({ ...wildField(120, 80, 4), ...METRES })).ground();
    const within = (most) => fc.double({ min: -most, max: most, noNaN: true });
    fc.assert(
      fc.property(within(55), within(35), within(55), within(35), (x, z, toX, toZ) => {
        const direction = [toX - x, ground.heightAt(toX, toZ) - 60.1, toZ - z];
        const { position, distance } = ground.raycast([x, 60, z], direction);
        expect(position[1]).toBeCloseTo(60 + distance * direction[1], 3);
        for (let t = 0; t < distance - 1e-3; t += 0.004) {
          expect(60 + t * direction[1]).toBeGreaterThan(
            ground.heightAt(x + t * direction[0], z + t * direction[2]) - 1e-6,
          );
        }
      }),
      { seed: 1, numRuns: 60 },
    );
    expect(ground.raycast([0, 60, 0], [1, 0.1, 0])).toBeUndefined();
    expect(ground.raycast([0, 60, 0], [0, -1, 0], 5)).toBeUndefined();
  });

  test("water counts as ground", async () => {
    const { world, terrain, ground } = await open(fieldOf(11, 2, (x) => x, METRES));
    world.set(terrain, Material, { water: "level", waterLevel: 0.4 });
    expect([ground().heightAt(-4, 0), ground().heightAt(3, 0)]).toEqual([4, 8]);
  });
});

describe("preparing heights", () => {
  const slopesAlong = ({ columns, heights }) =>
    Array.from({ length: columns - 41 }, (_, x) => heights[columns + x + 21] - heights[columns + x + 20]);

  test("an 8-bit ramp has no terraces", async () => {
    const { geometry } = await open(fieldOf(400, 4, (x) => Math.round(x / 10), { white: 255 }));
    for (const slope of slopesAlong(geometry.lattice)) expect(slope).toBeCloseTo(0.1, 1);
  });

  test("measured heights are kept exactly unless refined", async () => {
    const field = fieldOf(400, 4, (x) => Math.round(x / 10), METRES);
    expect((await open(field)).geometry.lattice.heights).toBe(field.heights);
    const { lattice } = (await open(field, { Mesh: { refine: true } })).geometry;
    expect(lattice.columns).toBe(799);
    expect(Math.min(...slopesAlong(lattice))).toBeGreaterThan(0.03);
  });

  test("no-data leaves no spike or pit", async () => {
    const { geometry } = await open(
      fieldOf(60, 60, (x, z) => (Math.hypot(x - 30, z - 30) < 12 ? NaN : 1000 + x), METRES),
    );
    geometry.lattice.heights.forEach((height, at) => expect(Math.abs(height - 1000 - (at % 60))).toBeLessThan(3));
  });

  test("a sea is found at 0 in measurements and at the floor of a picture, but a dry plain is no sea", async () => {
    const cone = (x, z) => 40 - Math.hypot(x - 50, z - 50);
    const seaOf = async (heightAt, extras) => (await open(fieldOf(100, 100, heightAt, extras))).geometry.seaLevel;
    expect(await seaOf(cone, METRES)).toBe(0);
    expect(await seaOf((x, z) => 500 + cone(x, z), METRES)).toBeNull();
    expect(await seaOf((x, z) => Math.max(0, 900 * cone(x, z)), { white: 65535 })).toBeCloseTo(36, 0);
    expect(await seaOf((x) => 600 * x, { white: 65535 })).toBeNull();
  });

  test("steepness exaggerates gentle land, and never flattens true proportions", async () => {
    const exaggerationOf = async (slope) =>
      (
        await open(
          fieldOf(200, 200, (x) => slope * Math.abs((x % 20) - 10), METRES),
          { Mesh: { steepness: 0.8 } },
        )
      ).geometry.exaggeration;
    expect(await exaggerationOf(0.1)).toBeCloseTo(8);
    expect(await exaggerationOf(1.5)).toBe(1);
  });
});
