import fc from "fast-check";
import * as api from "ridgeline";
import { describe, expect, test } from "vitest";
import { applySettings } from "../../../engine/apply-settings.ts";
import { showReelAt } from "../../../engine/animation/film.ts";
import { setReel, stopReel } from "../../../engine/animation/reel.ts";
import { simulate } from "../core/worlds.ts";

const { action, field, pressed, random, spawn, Transform, worldPosition } = api;
const Runner = api.component("Runner", "", { speed: field.number(6, ""), shots: field.number(0, "") });
const Shot = api.flatComponent("Shot", "", { life: field.number(0, "") });

/** Moves, spawns, removes, reparents and uses chance: everything that a replay has to undo. */
function step(world, seconds) {
  const runner = world.entity("runner");
  const { speed, shots } = world.get(runner, Runner);
  world.arrays(Transform).position[3 * runner] += action(world, "run") * speed * seconds;
  world.touch(runner, Transform);
  if (pressed(world, "fire")) {
    world.set(runner, Runner, { shots: shots + 1 });
    const shot = spawn(world, { name: `shot${shots}`, Shot: { life: random(world) } });
    const crate = world.find(`crate${shots}`);
    if (crate && shots % 2) world.setParent(crate, shot);
    else if (crate) world.remove(crate);
  }
  for (const shot of world.query(Shot)) {
    if ((world.arrays(Shot).life[shot] -= seconds * random(world)) < 0) world.remove(shot);
    world.touch(shot, Shot);
  }
}

const actions = {
  run: { help: "", positive: ["KeyD", "PadRight"], negative: ["KeyA"] },
  fire: { help: "", positive: ["Space"] },
};
const crates = [0, 1, 2, 3].map((i) => ({ name: `crate${i}`, children: [{ name: "lid", Mesh: {} }] }));
const camera = { name: "camera", Camera: {}, Chase: { target: "runner" } };
const start = (level) =>
  simulate([{ name: "runner", Runner: {}, Material: {} }, camera, ...crates], {
    components: [Runner, Shot],
    systems: [{ step }],
    actions,
    ...level,
  });

const stateOf = ({ world }) =>
  Object.fromEntries(
    world
      .query(Transform)
      .map((entity) => [
        world.nameOf(entity),
        [
          world.nameOf(world.parents[entity]),
          worldPosition(world, entity),
          Object.fromEntries(world.componentsOf(entity).map((type) => [type.name, world.get(entity, type)])),
        ],
      ]),
  );

function tap(sim, control) {
  sim.hold(control);
  sim.hold(control, 0);
}

test("seeking anywhere gives exactly the state that was played", async () => {
  const moves = fc.array(fc.tuple(fc.constantFrom("KeyD", "KeyA", "Space", "Space"), fc.boolean(), fc.nat(400)), {
    minLength: 8,
    maxLength: 30,
  });
  const replays = fc.asyncProperty(moves, async (list) => {
    const sim = await start();
    const played = [[0, stateOf(sim)]];
    for (const [control, down, milliseconds] of list) {
      sim.hold(control, Number(down));
      sim.advance(milliseconds / 1000);
      played.push([sim.world.clock.time, stateOf(sim)]);
    }
    for (const [time, state] of [...played.toReversed(), ...played]) {
      sim.seek(time);
      expect(stateOf(sim)).toEqual(state);
    }
  });
  await fc.assert(replays, { seed: 3, numRuns: 15 });
});

test.each([3, 15, 60, 144])("at %i frames a second, motion is even and covers the same ground", async (rate) => {
  const sim = await start();
  sim.hold("KeyD");
  for (let frame = 1; frame <= 2 * rate; frame++) {
    sim.advance(1 / rate);
    if (frame / rate > 1 / 60) expect(worldPosition(sim.world, 1)[0]).toBeCloseTo((6 * frame) / rate, 5);
  }
  expect(sim.get("runner.Transform.position.x")).toBeCloseTo(12, 9);
});

describe("actions", () => {
  test("a tap shorter than a step counts once, and one made while paused does not", async () => {
    const sim = await start();
    sim.advance(0.001);
    tap(sim, "Space");
    for (let i = 0; i < 100; i++) sim.advance(0.001);
    sim.world.clock.paused = true;
    tap(sim, "Space");
    sim.advance(0.1);
    sim.world.clock.paused = false;
    sim.advance(0.1);
    expect(sim.get("runner.Runner.shots")).toBe(1);
  });

  test("a stick gives fractional values, and opposite controls cancel", async () => {
    const sim = await start();
    sim.hold("PadRight", 0.25);
    sim.advance(1);
    sim.hold("KeyA");
    sim.hold("KeyD");
    sim.advance(1);
    expect(sim.get("runner.Transform.position.x")).toBeCloseTo(1.5, 9);
    expect(() => action(sim.world, "rum")).toThrow('Did you mean "run"?');
  });
});

test("after a seek back, the run plays on until the player takes over", async () => {
  const sim = await start();
  sim.hold("KeyD");
  sim.advance(3);
  sim.hold("KeyD", 0);
  sim.seek(1);
  sim.advance(1);
  sim.hold("KeyA");
  sim.advance(0.5);
  sim.seek(10);
  expect(sim.get("runner.Transform.position.x")).toBeCloseTo(9, 9);
});

test("a seek keeps edits, and what was spawned from outside the rules", async () => {
  const sim = await start();
  tap(sim, "Space");
  sim.advance(1);
  spawn(sim.world, { name: "guest" });
  await applySettings(sim.world, { "runner.Runner.speed": 2, "clock.time": 0.5 });
  sim.seek(0);
  const paths = ["runner.Runner.speed", "runner.Runner.shots", "guest.Transform.scale.x", "clock.time"];
  expect(paths.map((path) => sim.get(path))).toEqual([2, 0, 1, 0]);
});

test("the reel plays its own inputs or else the played ones, and play resumes as it was", async () => {
  const sim = await start({ reel: { seconds: 5, tracks: [], inputs: { run: [1, -1, 2, 0] }, chosenAt: 3 } });
  sim.hold("KeyD");
  sim.advance(2.5);
  const before = stateOf(sim);
  const reelAt = (time) => (showReelAt(sim.world, time), sim.advance(0), sim.get("runner.Transform.position.x"));
  expect(reelAt(4)).toBeCloseTo(-6, 9);
  setReel(sim.world, { seconds: 5, tracks: [] });
  expect(reelAt(2)).toBeCloseTo(12, 9);
  setReel(sim.world, { seconds: 5, tracks: [], inputs: api.playedInputs(sim.world) });
  expect(reelAt(4)).toBeCloseTo(15, 9);
  stopReel(sim.world);
  sim.advance(0);
  expect(stateOf(sim)).toEqual(before);
});

test("a game that is saved with what was played opens in the same state", async () => {
  const sim = await start();
  sim.hold("KeyD");
  tap(sim, "Space");
  sim.advance(1.234);
  const saved = await start({ played: api.playedInputs(sim.world), edits: { "clock.time": 1.234 } });
  expect(stateOf(saved)).toEqual(stateOf(sim));
});

test("a seek too far to compute is refused, and the game goes on", async () => {
  const sim = await start();
  expect(() => sim.seek(1e9)).toThrow("at most 3600 seconds");
  sim.advance(1);
  expect(sim.get("clock.time")).toBe(1);
});

test("the level's seed decides the random numbers", async () => {
  const firsts = await Promise.all([1, 1, 2].map(async (seed) => random((await start({ seed })).world)));
  expect([firsts[0] === firsts[1], firsts[0] === firsts[2]]).toEqual([true, false]);
});
