import fc from "fast-check";
import { createSimulation } from "ridgeline";
import { expect, test } from "vitest";
import { editedSettings } from "../../../engine/core/edits.ts";
import { blendCurve } from "../../../engine/core/track.ts";
import { applySettings } from "../../../engine/apply-settings.ts";
import { checkedReel, savedLevel } from "../../../engine/level/save.ts";
import { withOwnCamera } from "../../../engine/reel/camera-tracks.ts";
import { addKeyframe, clampKeyTime, keyTimes, unmute, visibleKeys } from "../../../engine/reel/keyframes.ts";
import { property } from "../../../engine/core/property.ts";
import { startTake } from "../../../engine/reel/take.ts";
import { reduceKeys } from "../../../engine/reel/key-reduction.ts";
import { reelOf, showReelAt } from "../../../engine/animation/film.ts";
import { setReel } from "../../../engine/animation/reel.ts";
import { games } from "../../../game/games.ts";
import { heights, simulate, TERRAIN } from "../core/worlds.ts";

const POSITION = "camera.Transform.position";
const near = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));
const path = [
  [0, [0, 0.5, 1]],
  [3, [1, 0.2, 0]],
  [5, [0, 0.4, -1]],
];
const ramp = [
  [0, 0],
  [10, 10],
];
const scene = (animator = {}, above = "canopy") =>
  simulate(
    [
      TERRAIN,
      {
        name: "box",
        Material: {},
        Animator: { tracks: [{ path: "Transform.position.y", curve: "linear", keys: ramp }] },
      },
      {
        name: "camera",
        Camera: {},
        Controls: { mode: "auto" },
        Animator: { period: 7, tracks: [{ path: "Transform.position", over: "land", above, keys: path }], ...animator },
      },
    ],
    { data: { land: heights((x, z) => x * z) } },
  );

function atReel(sim, time, paths) {
  showReelAt(sim.world, time);
  sim.advance(0);
  return paths.flatMap((each) => sim.get(each));
}

test("a reduced curve passes within the tolerance of every sample", () => {
  const samples = fc.array(fc.tuple(fc.integer({ min: -9, max: 9 }), fc.integer({ min: -9, max: 9 })), {
    minLength: 1,
  });
  const holds = (values, smooth) => {
    const times = [...values.keys()];
    const kept = reduceKeys(times, values, 2, smooth);
    const curve = blendCurve(
      kept,
      kept.map((index) => values[index]),
      0,
      smooth,
    );
    return values.every(([x, y], time) => Math.hypot(curve(time)[0] - x, curve(time)[1] - y) <= 2 + 1e-9);
  };
  expect(
    fc.check(fc.property(samples, fc.constantFrom("smooth", "linear"), holds), { seed: 1 }).counterexample,
  ).toBeNull();
});

test("a take replays the flight, a pause, a key and an animated object that the user took over", async () => {
  const sim = await scene();
  const { world } = sim;
  const paths = [POSITION, "box.Transform.position", "box.Material.opacity", "clock.time"];
  const script = {
    60: { "clock.paused": true },
    90: { "box.Material.opacity": 0.5 },
    120: { "clock.paused": false },
  };
  await applySettings(world, { "box.Material.wire": true });
  const take = startTake(world);
  const seen = [];
  for (let frame = 1; frame <= 300; frame++) {
    await applySettings(world, script[frame] ?? (frame > 260 ? { "box.Transform.position": [frame / 100, 0, 0] } : {}));
    sim.hold("KeyW", Number(frame > 180 && frame < 240));
    sim.advance(1 / 50);
    take.sample(1 / 50);
    seen.push(paths.flatMap((each) => sim.get(each)));
  }
  const reel = checkedReel(world, JSON.parse(JSON.stringify(take.bake())));
  setReel(world, reel);
  unmute(
    world,
    reel,
    reel.tracks.slice(0, -1).map((track) => property(world, track.path)),
  );

  expect(reel.seconds).toBe(6);
  expect(reel.tracks[0].keys.length).toBeLessThan(60);
  expect(reel.tracks.find((track) => track.path === "clock.time").keys).toHaveLength(4);
  expect(editedSettings(world)["box.Material.wire"]).toBe(true);
  seen.forEach((values, frame) => {
    const replayed = atReel(sim, (frame + 1) / 50, paths);
    expect(replayed.slice(0, 3)).toEqual(near(values.slice(0, 3), 0.7));
    expect(replayed.slice(3)).toEqual(near(values.slice(3), 2));
  });
});

test("a game's take and its saved level both reach the same place", async () => {
  const sim = await createSimulation("levels/ridge-run.json", games);
  const glider = ["glider.Transform.position"];
  sim.advance(1);
  const take = startTake(sim.world);
  for (let frame = 0; frame < 50; frame++) {
    sim.hold("KeyD", Number(frame > 25));
    sim.advance(0.1);
    take.sample(0.1);
  }
  const reached = sim.get(glider[0]);
  const { default: level } = await import("../../../levels/ridge-run.json");
  const reopened = await createSimulation({ name: "saved", text: JSON.stringify(savedLevel(sim.world, level)) }, games);
  expect(reopened.get(glider[0])).toEqual(reached);
  setReel(sim.world, take.bake());
  expect(atReel(sim, 0, glider)).not.toEqual(near(reached, 0));
  expect(atReel(sim, 5, glider)).toEqual(near(reached, 3));
});

test.each([{}, { offset: 2.5 }, { period: 0, offset: -1 }])(
  "the flight of an Animator %o is adopted with its keys, and none outside the reel",
  async (animator) => {
    const sim = await scene(animator);
    const times = keyTimes(visibleKeys(sim.world, reelOf(sim.world)), [POSITION]);
    expect([times[0], times.at(-1)]).toEqual([0, 20]);
    const flown = times.flatMap((time) => atReel(sim, time, [POSITION]));
    setReel(sim.world, withOwnCamera(sim.world, reelOf(sim.world)));
    await applySettings(sim.world, { "camera.Animator.enabled": false });
    expect(times.flatMap((time) => atReel(sim, time, [POSITION]))).toEqual(near(flown));
  },
);

test.each(["canopy", "summit"])("a keyframe above the %s rises with its terrain", async (above) => {
  const sim = await scene({}, above);
  await applySettings(sim.world, { [POSITION]: [20, 70, -10] });
  const reel = addKeyframe(sim.world, reelOf(sim.world), [POSITION], 4);
  expect([1, 4.5, 9].map((to) => clampKeyTime(reel, [POSITION], 4, to))).toEqual([3.01, 4.5, 4.99]);
  const other = await scene({}, above);
  setReel(other.world, reel);
  expect(atReel(other, 4, [POSITION])).toEqual(near([20, 70, -10], 3));
  await applySettings(other.world, { "land.Transform.position.y": 100 });
  expect(atReel(other, 4, [POSITION])).toEqual(near([20, 170, -10], 3));
});
