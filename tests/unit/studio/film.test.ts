// Whose flight a film shows, and what that flight follows.

import fc from "fast-check";
import { createSimulation, groundOf, heightfieldFrom } from "ridgeline";
import { expect, test } from "vitest";
import { reelOf, showReelAt } from "../../../engine/animation/film.ts";
import { setReel, stopReel } from "../../../engine/animation/reel.ts";
import { applySettings } from "../../../engine/apply-settings.ts";
import { edit, editedSettings } from "../../../engine/core/edits.ts";
import { property } from "../../../engine/core/property.ts";
import { checkedReel } from "../../../engine/level/save.ts";
import { plannedReel } from "../../../engine/reel/camera-tracks.ts";
import {
  addKeyframe,
  clearKeyframes,
  keyTimes,
  unmute,
  visibleKeys,
  withLength,
} from "../../../engine/reel/keyframes.ts";
import { startTake } from "../../../engine/reel/take.ts";

const CAMERA = ["camera.Transform.position", "camera.Camera.target"];
const near = (values) => values.map((value) => expect.closeTo(value, 3));

const SIDE = 65;
const peaks = Float32Array.from({ length: SIDE * SIDE }, (_, i) => {
  const [x, z] = [(i % SIDE) / 32 - 1, Math.floor(i / SIDE) / 32 - 1];
  return 3000 * Math.exp(-9 * (x * x + z * z)) + 500 * Math.sin(9 * x) * Math.cos(7 * z) + 600;
});

const flyover = () =>
  createSimulation(
    {
      entities: [
        { name: "terrain", Mesh: { shape: "terrain", source: "peaks", size: 1000, relief: 0.3 }, Material: {} },
        { name: "sun", Light: { kind: "sun", elevation: 17 } },
        {
          name: "camera",
          Camera: {},
          Controls: { mode: "auto", ground: "terrain" },
          Flight: { terrain: "terrain" },
          Animator: {},
        },
      ],
    },
    { data: { peaks: heightfieldFrom(SIDE, SIDE, peaks) } },
  );

function filmed(sim, time, path = CAMERA[0]) {
  showReelAt(sim.world, time);
  sim.advance(0);
  const value = sim.get(path);
  stopReel(sim.world);
  return value;
}

function key(sim, time, position, make = addKeyframe) {
  edit(sim.world, property(sim.world, CAMERA[0]), position, true);
  setReel(sim.world, checkedReel(sim.world, make(sim.world, reelOf(sim.world), CAMERA, time)));
}

const groundAt = ({ world }, x, z) => groundOf(world, world.entity("terrain")).heightAt(x, z);

test("a keyframe from far above, just after a planned one, makes the path neither dip nor overshoot", async () => {
  const sim = await flyover();
  key(sim, 2.9, [0, 2500, 10]);
  expect(filmed(sim, 2.9)).toEqual(near([0, 2500, 10]));
  const times = keyTimes(reelOf(sim.world), CAMERA);
  for (const [i, to] of times.slice(1).entries()) {
    const ends = [filmed(sim, times[i]), filmed(sim, to)];
    for (let share = 0.1; share < 1; share += 0.1) {
      filmed(sim, times[i] + share * (to - times[i])).forEach((value, axis) => {
        expect(value).toBeGreaterThan(Math.min(ends[0][axis], ends[1][axis]) - 1e-6);
        if (axis !== 1) expect(value).toBeLessThan(Math.max(ends[0][axis], ends[1][axis]) + 1e-6);
      });
    }
  }
});

test("any edited path passes through its keys, and stays above the ground at any exaggeration", async () => {
  const side = fc.integer({ min: -490, max: 490 });
  const keys = fc.uniqueArray(
    fc.tuple(fc.integer({ min: 0, max: 100 }), side, fc.integer({ min: 2, max: 300 }), side),
    {
      minLength: 2,
      maxLength: 5,
      selector: ([time]) => time,
    },
  );
  const holds = async (given, exaggeration) => {
    const sim = await flyover();
    const points = given.map(([time, x, height, z]) => [time / 5, [x, groundAt(sim, x, z) + height, z]]);
    points.forEach(([time, point], i) => key(sim, time, point, i === 0 ? clearKeyframes : addKeyframe));
    for (const [time, point] of points) expect(filmed(sim, time)).toEqual(near(point));
    await applySettings(sim.world, { "terrain.Transform.scale.y": exaggeration });
    for (let time = 0; time <= 20; time += 0.13) {
      const [x, y, z] = filmed(sim, time);
      expect(y).toBeGreaterThan(groundAt(sim, x, z));
    }
  };
  await fc.assert(fc.asyncProperty(keys, fc.constantFrom(0.25, 1, 3), holds), { seed: 1, numRuns: 15 });
});

test("every key that shapes the path is in the timeline, and clearing leaves one", async () => {
  const sim = await flyover();
  const { world } = sim;
  key(sim, 1, [0, 900, 400]);
  const cut = filmed(sim, 6);
  setReel(world, withLength(world, reelOf(world), 6, false));
  expect(keyTimes(reelOf(world), CAMERA)).toEqual([0, 1, 2.5, 5, 6]);
  expect(filmed(sim, 6)).toEqual(near(cut));
  key(sim, 3, [10, 800, 20], clearKeyframes);
  expect(keyTimes(visibleKeys(world, reelOf(world)), CAMERA)).toEqual([3]);
  expect([0, 6].flatMap((time) => filmed(sim, time))).toEqual(near([10, 800, 20, 10, 800, 20]));
});

test.each([{ "camera.Flight.style": "low pass" }, { "terrain.Transform.scale.y": 2 }])(
  "after only a change of length, the film follows %o",
  async (settings) => {
    const [sim, plain] = [await flyover(), await flyover()];
    setReel(sim.world, withLength(sim.world, reelOf(sim.world), 40, true));
    const before = filmed(sim, 14);
    for (const { world } of [sim, plain]) await applySettings(world, settings);
    expect(filmed(sim, 14)).toEqual(near(filmed(plain, 7)));
    expect(filmed(sim, 14)).not.toEqual(near(before));
    expect(keyTimes(visibleKeys(sim.world, reelOf(sim.world)), CAMERA)).toEqual([0, 5, 10, 15, 20, 25, 30, 35, 40]);
    // Longer still, without stretching, the flight goes on.
    setReel(sim.world, withLength(sim.world, reelOf(sim.world), 50, false));
    expect(filmed(sim, 48)).toEqual(near(filmed(plain, 24)));
  },
);

test("a take follows exaggeration, and gives way to the planned flight", async () => {
  const sim = await flyover();
  const { world } = sim;
  const own = reelOf(world);
  const take = startTake(world);
  for (let frame = 0; frame < 20; frame++) {
    sim.advance(0.1);
    take.sample(0.1);
  }
  const [x, y, z] = sim.get(CAMERA[0]);
  const height = y - groundAt(sim, x, z);
  setReel(world, take.bake());
  await applySettings(world, { "terrain.Transform.scale.y": 3 });
  sim.advance(0);
  expect(filmed(sim, 2)).toEqual(near([x, groundAt(sim, x, z) + 3 * height, z]));
  expect(plannedReel(world, reelOf(world), own)).toBe(own);
  expect(plannedReel(world, reelOf(world), reelOf(world))).toMatchObject({ seconds: 20, tracks: [] });
});

test("a setting from before a take stays the user's, and the take still plays its change", async () => {
  const sim = await flyover();
  const { world } = sim;
  const SUN = "sun.Light.elevation";
  await applySettings(world, { [SUN]: 8 });
  const take = startTake(world);
  take.sample(1);
  await applySettings(world, { [SUN]: 45 });
  take.sample(1);
  const reel = checkedReel(world, JSON.parse(JSON.stringify(take.bake())));
  setReel(world, reel);
  unmute(world, reel, [property(world, SUN)]);
  expect([filmed(sim, 1, SUN), filmed(sim, 2, SUN), sim.get(SUN), editedSettings(world)[SUN]]).toEqual([8, 45, 8, 8]);
  await applySettings(world, { [SUN]: 30 });
  expect(filmed(sim, 2, SUN)).toBe(30);
});
