import { vec3 } from "gl-matrix";
import { createSimulation, Hud, Transform } from "ridgeline";
import { afterEach, expect, test } from "vitest";
import { reelOf, showReelAt } from "../../../engine/animation/film.ts";
import { setReel, stopReel, storedReel } from "../../../engine/animation/reel.ts";
import { applySettings } from "../../../engine/apply-settings.ts";
import { savedLevel } from "../../../engine/level/save.ts";
import { playedSeconds } from "../../../engine/timestep/runs.ts";
import level from "../../../levels/ridge-run.json";
import { resetEdits } from "../../../engine/core/edits.ts";
import { games } from "../../../game/games.ts";
import { best } from "../../../game/ridge-run/best.ts";
import { Glider, Race, Ring, Shard } from "../../../game/ridge-run/components.ts";
import { formatTime } from "../../../game/ridge-run/display.ts";
import { holdStick, stickFor } from "../../../scripts/ridge-run-pilot.ts";

afterEach(() => void (best.value = 0));

async function start(source = "levels/ridge-run.json") {
  const sim = await createSimulation(source, games);
  const { world } = sim;
  const glider = world.entity("glider");
  const race = () => world.get(glider, Race);
  const tap = (control) => (sim.hold(control), sim.hold(control, 0));
  /** The pilot flies, deciding three times a second, until something is so. */
  function flyUntil(done, { rate = 3, above = 0, stick } = {}) {
    for (let decision = 0; !done(race()); decision++) {
      expect(decision).toBeLessThan(600);
      holdStick(sim, stick ?? stickFor(world, above));
      for (let frame = 0; frame < rate / 3; frame++) sim.advance(1 / rate);
    }
  }
  const says = (name) => world.get(world.entity(`hud/${name}`), Hud).text;
  if (typeof source === "string") tap("Space");
  return { sim, world, glider, race, tap, flyUntil, says };
}
const over = ({ phase }) => phase === "finished" || phase === "crashed";

test("a run takes the same time at 15 and 144 frames a second, and as the demo", async () => {
  const runs = [];
  for (const rate of [15, 144]) {
    const { flyUntil, race, says } = await start();
    flyUntil(over, { rate });
    runs.push(race().time);
    expect(race()).toMatchObject({ phase: "finished", missed: 0 });
    expect([says("banner"), says("results")]).toEqual([formatTime(race().time), expect.stringContaining("Gold medal")]);
  }
  expect([runs[1], best.value]).toEqual([runs[0], runs[0]]);

  best.value = 0;
  const { sim, world, race } = await start();
  showReelAt(world, 20);
  sim.advance(0);
  expect([race().phase, race().time, best.value]).toEqual(["finished", runs[0], 0]);
});

const saved = (world) => ({ name: "saved", text: JSON.stringify(savedLevel(world, level)) });

function raceInFilm({ sim, world, race }, time) {
  showReelAt(world, time);
  sim.advance(0);
  const shown = race();
  stopReel(world);
  return shown;
}

test("the film is the latest run from its countdown, also once saved; the demo only when chosen", async () => {
  const played = await start();
  const { sim, world, tap, race, flyUntil } = played;
  expect(reelOf(world)).toBe(storedReel(world));
  sim.advance(7);
  tap("KeyR");
  flyUntil(over, { above: 4 });
  const { time } = race();
  sim.advance(20);
  // A false start does not displace it.
  tap("Space");
  sim.advance(1);
  for (const each of [played, await start(saved(world))]) {
    const { seconds } = reelOf(each.world);
    expect(seconds).toBeCloseTo(1.8 + time + 4, 1);
    expect(raceInFilm(each, 0)).toMatchObject({ phase: "countdown", since: 0 });
    expect(raceInFilm(each, seconds)).toMatchObject({ phase: "finished", time });
  }

  setReel(world, { ...storedReel(world), chosenAt: playedSeconds(world) });
  expect([reelOf(world).seconds, reelOf((await start(saved(world))).world).seconds]).toEqual([20, 20]);
  sim.advance(1);
  tap("KeyR");
  sim.advance(5);
  expect(reelOf(world).seconds).toBeCloseTo(5, 1);
});

test.each([
  ["someone else's", async ({ world }) => start(saved(world))],
  ["a slowed", ({ world }) => applySettings(world, { "clock.speed": 0.5 })],
  ["an eased", ({ world }) => applySettings(world, { "glider.Glider.drag": 0.45 })],
  ["a rewound", ({ sim, world }) => sim.seek(world.clock.time - 1)],
])("finishing %s run sets no best time, and the next fair one does", async (_, assist) => {
  const first = await start();
  first.flyUntil(({ next }) => next === 21);
  const { sim, world, tap, race, flyUntil, says } = (await assist(first)) ?? first;
  flyUntil(over);
  expect([race().phase, best.value, says("keyboard")]).toEqual([
    "finished",
    0,
    expect.stringContaining("no best time"),
  ]);

  resetEdits(world);
  await applySettings(world, { "clock.speed": 1, "sun.Light.elevation": 20 });
  tap("KeyR");
  sim.advance(1);
  // Looking at the film in mid-run is no help to the player.
  raceInFilm({ sim, world, race }, 0.5);
  flyUntil(over);
  expect([race().phase, best.value]).toEqual(["finished", race().time]);
});

test("the glider waits for the countdown", async () => {
  const { sim, says } = await start();
  const position = sim.get("glider.Transform.position");
  const said = [0.3, 0.6, 0.6].map((seconds) => (sim.advance(seconds), says("banner")));
  expect([said, sim.get("glider.Transform.position")]).toEqual([["3", "2", "1"], position]);
  sim.advance(0.6);
  expect(says("banner")).toBe("GO");
});

test("a paused player can fly the camera, and gets the chase back on resuming", async () => {
  const { sim, world } = await start();
  const behind = () => vec3.distance(sim.get("camera.Transform.position"), sim.get("glider.Transform.position"));
  sim.hold("KeyS");
  sim.advance(2);
  expect(behind()).toBeCloseTo(Math.hypot(8, 22), 3);
  world.clock.paused = true;
  sim.advance(1);
  expect(behind()).toBeGreaterThan(100);
  sim.hold("KeyS", 0);
  world.clock.paused = false;
  sim.advance(0.1);
  expect(behind()).toBeCloseTo(Math.hypot(8, 22), 3);
  expect(sim.get("camera.Controls.mode")).toBe("auto");
});

test("without drag, height and speed trade exactly", async () => {
  const { sim, world, glider, flyUntil } = await start();
  world.set(glider, Glider, { drag: 0 });
  world.set(glider, Race, { boost: 0 });
  const energy = () => sim.get("glider.Glider.speed") ** 2 / 2 / 17 + sim.get("glider.Transform.position.y");
  const before = energy();
  flyUntil(({ time }) => time > 2, { stick: { pitch: -0.5, bank: 0 } });
  expect(sim.get("glider.Glider.speed")).toBeGreaterThan(70);
  expect(Math.abs(energy() - before)).toBeLessThan(0.5);
});

test("a missed ring costs five seconds, and the run goes on", async () => {
  const { world, race, flyUntil, says } = await start();
  flyUntil(({ next }) => next === 1, { above: 60 });
  expect([race().missed, says("call"), says("progress")]).toEqual([1, "Missed  +5 s", "Ring 2 of 22"]);
  expect(race().time - (world.clock.time - 1.8)).toBeCloseTo(5, 1);
  flyUntil(({ next }) => next === 2);
  expect(race().missed).toBe(1);
});

test("a crash relaunches from the last ring with the clock running, and restart begins afresh", async () => {
  const { sim, world, race, flyUntil, tap, says } = await start();
  flyUntil(({ next }) => next === 3);
  flyUntil(over, { stick: { pitch: -1, bank: 0 } });
  const { time } = race();
  expect([says("banner"), sim.get("glider/airframe/shell.Mesh.visible")]).toEqual(["Crashed", false]);
  expect(world.query(Shard).length).toBeGreaterThan(0);
  flyUntil(({ next }) => next === 4);
  expect([race().missed, race().time > time + 1.5, world.query(Shard)]).toEqual([0, true, []]);
  tap("KeyR");
  sim.advance(0.1);
  expect(race()).toMatchObject({ phase: "countdown", time: 0, next: 0 });
  expect(sim.get("glider.Transform.position")).toEqual(sim.get("start.Transform.position"));
});

test("a wrong turn says how to get back", async () => {
  const { flyUntil, says, sim, world, glider } = await start();
  flyUntil(({ next }) => next === 1);
  expect(says("advice")).not.toContain("Off course");
  const { position } = world.get(glider, Transform);
  world.set(glider, Transform, { position: vec3.add([], position, [0, 900, 0]) });
  sim.advance(0.1);
  expect([says("advice"), sim.get("pointer.Mesh.visible")]).toEqual([
    expect.stringContaining("follow the arrow"),
    true,
  ]);
});

test("a relaunch from any ring reaches the next", async () => {
  const { world, glider, race, flyUntil } = await start();
  for (let behind = 1; behind < world.query(Ring).length; behind++) {
    world.set(glider, Race, { phase: "crashed", since: 9, next: behind });
    flyUntil(({ next, phase, since }) => next > behind || (phase === "crashed" && since < 9));
    expect([race().next, race().missed]).toEqual([behind + 1, 0]);
  }
  flyUntil(({ since }) => since > 60);
  expect(world.get(glider, Glider).height).toBeGreaterThan(50);
  expect(world.get(glider, Transform).position.every(Number.isFinite)).toBe(true);
});

test.each([
  [0, "0:00.00"],
  [59.996, "1:00.00"],
  [107.48, "1:47.48"],
])("%f s reads %s", (seconds, face) => expect(formatTime(seconds)).toBe(face));
