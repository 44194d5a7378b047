import * as api from "ridgeline";
import { expect, test } from "vitest";
import { seededRandom } from "../../../engine/core/random.ts";
import { block, floor, hills, land, start } from "./scenes.ts";

const { Character, jump } = api;
const near = (vector, digits = 1) => vector.map((value) => expect.closeTo(value, digits));
const walker = (move = [0, 0, 0], position = [0, 0, 0]) => ({
  name: "walker",
  Transform: { position },
  Character: { move },
});
const ramp = (degrees) => ({
  Transform: { position: [3, 0, 0], rotation: [0, 0, degrees] },
  Collider: { size: [80, 1, 20], offset: [0, -0.5, 0] },
});

function track(run, seconds) {
  return Array.from({ length: 60 * seconds }, () => {
    run.advance(1 / 60);
    return { at: run.at("walker"), grounded: run.get("walker.Character.grounded") };
  });
}

test("it walks at its pace, stops at a wall, and slides along it", async () => {
  const run = await start([floor, block("wall", 6, 3, [2, 100]), walker([4, 0, 1])]);
  run.advance(1);
  expect(run.at("walker")).toEqual(near([3.82, 0, 0.96]));
  run.advance(3);
  expect(run.at("walker")[0]).toBeCloseTo(4.64, 1);
  expect(run.at("walker")[2]).toBeGreaterThan(3.5);
  expect(api.touching(run.world, run.id("walker")).sort((a, b) => a - b)).toEqual([run.id("floor"), run.id("wall")]);
});

test.each([
  [0.2, true],
  [0.38, true],
  [0.5, false],
  [0.7, false],
])("a step of %f m is climbed: %s", async (top, climbs) => {
  const run = await start([floor, block("step", 3, top), walker([3, 0, 0])]);
  const path = track(run, 2);
  expect(path.every(({ grounded }) => grounded)).toBe(true);
  expect(Math.max(...path.map(({ at }) => at[1]))).toBeCloseTo(climbs ? top : 0, 2);
  expect(run.at("walker")[0] > 5).toBe(climbs);
});

test("it runs up and down stairs without leaving them", async () => {
  const stairs = Array.from({ length: 10 }, (_, i) => block(undefined, 6, 0.2 * (i + 1), [7 - 0.6 * i, 4]));
  const run = await start([floor, ...stairs, walker([5, 0, 0])]);
  const path = track(run, 3);
  expect(path.every(({ grounded }) => grounded)).toBe(true);
  expect(Math.max(...path.map(({ at }) => at[1]))).toBeCloseTo(2, 2);
  expect(run.at("walker")).toEqual(near([14.7, 0, 0]));
});

test("it stands still on a slope, cannot climb or hop up a cliff, and slides off one", async () => {
  const gentle = await start([ramp(45), walker([0, 0, 0], [5, 2, 0])]);
  gentle.advance(3);
  expect(gentle.at("walker")).toEqual(near([5, 2, 0], 3));
  const step = (world) => world.get(3, Character).grounded && jump(world, 3, 1);
  for (const rules of [{}, { step }]) {
    const run = await start([floor, ramp(56), walker([5, 0, 0])], rules);
    expect(Math.max(...track(run, 6).map(({ at }) => at[1]))).toBeLessThan(rules.step ? 1.3 : 0.05);
  }
  const falling = await start([floor, ramp(56), walker([0, 0, 0], [8, 8, 0])]);
  falling.advance(3);
  expect([falling.at("walker")[1], falling.get("walker.Character.grounded")]).toEqual([expect.closeTo(0, 2), true]);
});

test("a jump reaches its height, stops at a ceiling, and lands with a collision", async () => {
  const landings = [];
  const step = (world, n) => {
    if (n === 10) jump(world, world.entity("walker"), 1.5);
    if (n > 10) landings.push(...api.collisions(world, world.entity("walker")));
  };
  const open = await start([floor, walker()], { step });
  expect(Math.max(...track(open, 2).map(({ at }) => at[1]))).toBeCloseTo(1.5, 2);
  expect(landings).toMatchObject([{ other: open.id("floor"), speed: expect.closeTo(5.4, 0) }]);
  const low = await start([floor, walker(), { Transform: { position: [0, 3, 0] }, Collider: {} }], { step });
  expect(Math.max(...track(low, 2).map(({ at }) => at[1]))).toBeCloseTo(0.74, 1);
});

test("it stands on a ledge by its toes, and falls once past it", async () => {
  const run = await start([floor, block("ledge", 0, 3), walker([0, 0, 0], [1.2, 3.5, 0])]);
  run.advance(2);
  expect(run.at("walker")).toEqual(near([1.2, 3, 0], 2));
  run.world.set(run.id("walker"), Character, { move: [1, 0, 0] });
  run.advance(2);
  expect(run.at("walker")[1]).toBeCloseTo(0, 3);
});

test("a platform carries it, even through a jump, and a moving wall shoves it", async () => {
  const slide = (from, to) => ({
    Animator: {
      tracks: [
        {
          path: "Transform.position",
          curve: "linear",
          keys: [
            [0.5, from],
            [4.5, to],
          ],
        },
      ],
    },
  });
  const step = (world, n) => n === 60 && jump(world, world.entity("walker"), 1);
  const ride = await start(
    [block("lift", 0, 1, [2, 2], slide([0, 0.5, 0], [12, 3.5, 0])), walker([0, 0, 0], [0, 1, 0])],
    { step },
  );
  ride.advance(5);
  expect(ride.at("walker")).toEqual(near([12, 4, 0]));
  const shove = await start([floor, block("wall", -3, 4, [2, 9], slide([-3, 2, 0], [9, 2, 0])), walker()]);
  shove.advance(5);
  expect(shove.at("walker")).toEqual(near([10.36, 0, 0]));
});

test.each([
  [20, true],
  [500, false],
])("it pushes a crate of %i kg: %s", async (mass, moves) => {
  const run = await start([floor, block("crate", 2, 1, [1, 1], { RigidBody: { mass } }), walker([2, 0, 0])]);
  run.advance(4);
  expect(run.at("crate")[0]).toEqual(moves ? expect.closeTo(8.5, 0) : expect.closeTo(2, 1));
  expect(run.at("crate")[0] - run.at("walker")[0]).toBeLessThan(1.1);
});

test("wandering among rocks on a terrain, it is never under the ground, inside a rock or stuck", async () => {
  const templates = { rock: { Transform: { scale: [3, 2, 2] }, Mesh: { shape: "sphere", detail: 5 }, Collider: {} } };
  const rocks = { Scatter: { template: "rock", over: "land", count: 500, slopes: [0, 90] } };
  const run = await start([land(200, 0.04), rocks, walker([0, 0, 0], [0, -50, 0])], {
    templates,
    data: { hills: hills(129) },
  });
  const [ground, random] = [api.groundOf(run.world, run.id("land")), seededRandom(4)];
  let travelled = 0;
  for (let turn = 0; turn < 30; turn++) {
    const from = run.at("walker");
    run.world.set(run.id("walker"), Character, { move: api.heading(0, 360 * random()).map((each) => 6 * each) });
    if (turn % 3 === 0 && run.get("walker.Character.grounded")) jump(run.world, run.id("walker"), 1.5);
    for (const { at } of track(run, 1)) {
      expect(at[1]).toBeGreaterThan(ground.heightAt(at[0], at[2]) - 0.1);
      expect(
        api.raycast(run.world, at.with(1, at[1] + 0.8), [0, 1, 0], { ignore: run.id("walker") })?.distance,
      ).not.toBe(0);
    }
    travelled += Math.hypot(run.at("walker")[0] - from[0], run.at("walker")[2] - from[2]);
  }
  expect(travelled).toBeGreaterThan(100);
});
