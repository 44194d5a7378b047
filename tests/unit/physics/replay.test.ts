import * as api from "ridgeline";
import { expect, test } from "vitest";
import { applySettings } from "../../../engine/apply-settings.ts";
import { seededRandom } from "../../../engine/core/random.ts";
import { playedLog } from "../../../engine/input/input-log.ts";
import { checkpointBefore } from "../../../engine/timestep/checkpoints.ts";
import { hills, land, start } from "./scenes.ts";

const { action, Character, pressed, random, spawn, Transform } = api;
const Shot = api.component("Shot", "", { hits: api.field.number(0, ""), follows: api.field.number(0, "") });
const actions = {
  walk: { help: "", positive: ["KeyD"], negative: ["KeyA"] },
  fire: { help: "", positive: ["Space"] },
};
const swing = {
  period: 4,
  tracks: [
    {
      path: "Transform.position.z",
      keys: [
        [0, -4],
        [2, 4],
      ],
    },
  ],
};
const crates = Array.from({ length: 12 }, (_, i) => ({
  name: `crate${i}`,
  Transform: { position: [(i % 4) - 2, 5 + i, 0.3 * (i % 3)] },
  Mesh: {},
  RigidBody: {},
}));

/** Uses all that a checkpoint must hold: spawns that name each other by id, removals, chance, triggers and contacts. */
function rules(world) {
  const walker = world.entity("walker");
  world.set(walker, Character, { move: [3 * action(world, "walk"), 0, 0] });
  const shots = world.query(Shot);
  if (pressed(world, "fire")) {
    const position = [6 * random(world) - 3, 9, 0];
    const Mesh = { shape: "sphere" };
    const shot = spawn(world, {
      Transform: { position },
      Mesh,
      RigidBody: {},
      Body: {},
      Shot: { follows: shots.at(-1) ?? 0 },
    });
    api.applyImpulse(world, shot, [0, -9, 0]);
    if (shots.length > 5) world.remove(shots[0]);
    api.jump(world, walker, 1);
  }
  for (const { body } of api.entered(world)) {
    const { follows } = world.get(body, Shot);
    if (world.exists(follows)) api.applyImpulse(world, follows, [0, 3, 0]);
  }
  for (const shot of shots) {
    for (const { other, position, normal } of api.collisions(world, shot)) {
      world.set(shot, Shot, { hits: world.get(shot, Shot).hits + position[0] + normal[1] });
      if (world.nameOf(other).startsWith("crate") && random(world) < 0.2) world.remove(other);
    }
  }
}

async function play(level = {}) {
  const count = { steps: 0 };
  const entities = [
    land(64, 0.03),
    ...crates,
    { name: "walker", Character: {} },
    { Transform: { position: [3, 2, 0], scale: [2, 3, 1] }, Collider: {}, Animator: swing },
    { Transform: { position: [0, 5, 0] }, Trigger: { size: [9, 1, 9] } },
    { Camera: {}, Chase: { target: "walker" } },
  ];
  const step = (world) => (count.steps++, rules(world));
  return {
    count,
    ...(await start(entities, { step, actions, components: [Shot], data: { hills: hills(65) }, ...level })),
  };
}

const stateOf = ({ world }) =>
  world
    .query(Transform)
    .map((entity) => [
      api.worldPosition(world, entity),
      ...[Transform, api.Velocity, Character].map((type) => world.get(entity, type)),
      world.get(entity, Shot).hits,
    ]);

function improvise(run, seconds, seed) {
  const [next, states] = [seededRandom(seed), []];
  for (const end = run.world.clock.time + seconds; run.world.clock.time < end;) {
    run.hold(["KeyA", "KeyD", "Space", "Space"][Math.floor(4 * next())], Math.round(next()));
    run.advance(0.6 * next());
    states.push([run.world.clock.time, stateOf(run)]);
  }
  return states;
}

test("a seek to any moment gives exactly what was played, from a few seconds of steps", async () => {
  const run = await play();
  const states = improvise(run, 25, 1);
  const next = seededRandom(2);
  for (let i = 0; i < 12; i++) {
    const [time, state] = states[Math.floor(states.length * next())];
    run.count.steps = 0;
    run.seek(time);
    expect(stateOf(run)).toEqual(state);
    expect(run.count.steps).toBeLessThan(400);
  }
  const [time, state] = states.at(-1);
  expect(stateOf(await play({ played: api.playedInputs(run.world), edits: { "clock.time": time } }))).toEqual(state);
});

test("new input after a seek, and an edit, both outdate the checkpoints", async () => {
  const run = await play();
  improvise(run, 22, 3);
  run.seek(7);
  run.hold("KeyD");
  const [time, state] = improvise(run, 12, 4).at(-1);
  run.seek(1);
  run.seek(time);
  expect(stateOf(run)).toEqual(state);
  const edits = { "crate3.RigidBody.mass": 50 };
  await applySettings(run.world, edits);
  improvise(run, 7, 5);
  run.seek(time + 5);
  const fresh = await play({ played: api.playedInputs(run.world), edits: { ...edits, "clock.time": time + 5 } });
  expect(stateOf(run)).toEqual(stateOf(fresh));
});

test("an hour keeps few checkpoints, spread over all of it", async () => {
  let steps = 0;
  const step = (world, n) => {
    steps++;
    if (n % 100 !== 0) return;
    world.remove(world.query(Shot)[0]);
    spawn(world, { Shot: { hits: n } });
  };
  const run = await start([], { step, components: [Shot] });
  run.advance(3600);
  const before = (step) => checkpointBefore(run.world, playedLog(run.world), step);
  let count = 0;
  for (let each = before(Infinity); each; each = before(each.steps)) count++;
  expect(count).toBeGreaterThan(10);
  expect(count).toBeLessThanOrEqual(96);
  for (const time of [100, 3590, 1700, 900]) {
    steps = 0;
    run.seek(time);
    expect(run.world.query(Shot).map((shot) => run.world.get(shot, Shot).hits)).toEqual([60 * time]);
    expect(steps).toBeLessThan(60 * 90);
  }
});
