import { quat } from "gl-matrix";
import * as api from "ridgeline";
import { describe, expect, test } from "vitest";
import { quaternionOf, writeAngles } from "../../../engine/core/quaternion.ts";
import { seededRandom } from "../../../engine/core/random.ts";
import { atan2, cos, sin } from "../../../engine/core/trig.ts";
import { physicsOf } from "../../../engine/physics/queries.ts";
import { block, floor, hills, land, start } from "./scenes.ts";

const { applyImpulse, collisions, raycast, shapeCast, spawn, touching, Transform, Velocity } = api;
const DOWN = [0, -1, 0];
const near = (vector, digits = 2) => vector.map((value) => expect.closeTo(value, digits));
const loose = (name, position, more = {}) => ({ name, Transform: { position }, Mesh: {}, RigidBody: {}, ...more });

test("our trigonometry agrees with Math, and angles survive a quaternion even in gimbal lock", () => {
  const random = seededRandom(1);
  for (let i = 0; i < 500; i++) {
    const [a, b, c] = [random(), random(), random()].map((each) => 720 * each - 360);
    expect([sin(a), cos(a)]).toEqual(near([Math.sin(a * api.RADIANS), Math.cos(a * api.RADIANS)], 14));
    expect(atan2(a, b)).toBeCloseTo(Math.atan2(a, b) / api.RADIANS, 12);
    const turn = quaternionOf([[a, 90, -90][i % 3], b, c]);
    expect(turn).toEqual(near(quat.fromEuler([], [a, 90, -90][i % 3], b, c, "yxz"), 12));
    const angles = new Float64Array(3);
    writeAngles(angles, 0, ...turn);
    expect(Math.abs(quat.dot(turn, quaternionOf(angles)))).toBeCloseTo(1, 12);
  }
});

test("a level with no physics does not load it, and a rule cannot add it unannounced", async () => {
  const step = (world, n) => n === 5 && spawn(world, { RigidBody: {} });
  const run = await start([{ Mesh: {} }], { step });
  expect(physicsOf(run.world).code).toBeUndefined();
  expect(raycast(run.world, [0, 5, 0], DOWN)).toBeUndefined();
  expect(() => run.advance(1)).toThrow('{ "Physics": {} }');
  const announced = await start([{ Physics: { gravity: [0, -2, 0] } }], { step });
  announced.advance(1 + 4 / 60);
  expect(announced.world.get(announced.world.query(Velocity)[0], Velocity).linear[1]).toBeCloseTo(-2, 3);
});

describe("colliders fit the Mesh", () => {
  test.each([
    ["a scaled box", { Transform: { scale: [2, 6, 2] }, Mesh: {} }, 0.9, 3],
    ["a sphere", { Mesh: { shape: "sphere", size: 2 } }, 0.6, 0.8],
    ["a squashed sphere", { Transform: { scale: [2, 1, 2] }, Mesh: { shape: "sphere", detail: 64 } }, 0.6, 0.4],
    ["a cone", { Mesh: { shape: "cone", size: 2 } }, 0.5, 0],
    ["a turned cylinder", { Transform: { rotation: [90, 0, 0] }, Mesh: { shape: "cylinder", size: 2 } }, 0.6, 0.8],
    ["a plane", { Mesh: { shape: "plane", size: 9 } }, 4, 0.005],
    ["a torus, with its hole", { Transform: { rotation: [90, 0, 0] }, Mesh: { shape: "torus" } }, 0, undefined],
    [
      "a torus's hull",
      { Transform: { rotation: [90, 0, 0] }, Mesh: { shape: "torus" }, Collider: { shape: "hull" } },
      0,
      0.125,
    ],
    ["a capsule of its own size", { Collider: { shape: "capsule", size: [2, 6, 2], offset: [0, 1, 0] } }, 0.6, 3.8],
    [
      "a child",
      {
        Transform: { rotation: [0, 0, 90], scale: [2, 2, 2] },
        Collider: { size: [0.1, 0.1, 0.1] },
        children: [{ Transform: { position: [1, 0, 0] }, Collider: {} }],
      },
      0.9,
      3,
    ],
  ])("%s", async (_, entity, x, top) => {
    const { world } = await start([{ Collider: {}, ...entity }]);
    expect(raycast(world, [x, 9, 0], DOWN)?.position[1]).toEqual(top === undefined ? top : expect.closeTo(top, 2));
  });

  test("on scattered copies, and after an edit", async () => {
    const templates = { rock: { Mesh: { shape: "sphere", size: 2 }, Collider: {} } };
    const scatter = { name: "rocks", Scatter: { template: "rock", over: "land", count: 20, slopes: [0, 90] } };
    const run = await start([land(400, 0.01), scatter], { templates, data: { hills: hills(65) } });
    for (const seed of [1, 2]) {
      run.world.set(run.id("rocks"), api.Scatter, { seed });
      run.advance(0.1);
      const rocks = run.world.query(api.Collider).slice(1);
      expect(rocks).toHaveLength(20);
      for (const entity of rocks) {
        const { position, scale } = run.world.get(entity, Transform);
        const hit = raycast(run.world, position.with(1, 99), DOWN);
        expect(hit).toMatchObject({ entity, position: near(position.with(1, position[1] + scale[1])) });
      }
    }
  });
});

describe("a RigidBody", () => {
  test("falls, reports its landing once, and comes to rest", async () => {
    const seen = [];
    const step = (world) => seen.push(...collisions(world, world.entity("crate")));
    const run = await start([floor, loose("crate", [3, 5.5, 0])], { step });
    run.advance(4);
    expect(run.at("crate")).toEqual(near([3, 0.5, 0], 1));
    expect(run.get("crate.Velocity.linear")).toEqual(near([0, 0, 0], 3));
    expect(seen).toMatchObject([{ entity: run.id("crate"), other: run.id("floor"), normal: near([0, 1, 0]) }]);
    expect(seen[0].speed).toBeCloseTo(Math.sqrt(2 * 9.81 * 5), 0);
    expect(Math.abs(seen[0].position[0] - 3) + Math.abs(seen[0].position[1])).toBeLessThan(0.7);
    expect(touching(run.world, run.id("floor"))).toEqual([run.id("crate")]);
    run.world.remove(run.id("floor"));
    run.advance(1);
    expect(run.at("crate")[1]).toBeLessThan(-4);
  });

  test("takes impulses by its mass, and a rule's position and velocity", async () => {
    const step = (world, n) => {
      if (n === 1)
        applyImpulse(world, spawn(world, loose("shot", [0, 0, 0], { RigidBody: { mass: 4, gravity: 0 } })), [8, 0, 0]);
      if (n === 61) world.set(world.entity("shot"), Transform, { position: [0, 7, 0] });
      if (n === 61) world.set(world.entity("shot"), Velocity, { linear: [0, 0, 3] });
      if (n === 121) applyImpulse(world, world.entity("shot"), [1, 0, 0], [0, 7.5, 3]);
    };
    const run = await start([{ Physics: {} }], { step });
    run.advance(1);
    expect(run.at("shot")).toEqual(near([2, 0, 0]));
    run.advance(1);
    expect(run.at("shot")).toEqual(near([0, 7, 3]));
    run.advance(1 / 60);
    expect(run.get("shot.Velocity.angular.z")).toBeCloseTo(-0.75 / api.RADIANS, 0);
    expect(() => applyImpulse(run.world, run.id("shot"), [NaN, 0, 0])).toThrow("three finite numbers");
  });

  test("is one body with its children's Colliders, and moves in the world under a parent", async () => {
    const leg = (x) => ({ Transform: { position: [x, -1, 0] }, Collider: {} });
    const base = { name: "base", Transform: { position: [0, 10, 0], rotation: [0, 0, 180] } };
    const table = { name: "table", Transform: { position: [0, 3, 0] }, RigidBody: {}, children: [leg(-2), leg(2)] };
    const run = await start([floor, table, base, loose("crate", [9, 0, 0], { parent: "base" })]);
    run.advance(3);
    expect(run.at("table")).toEqual(near([0, 1.5, 0]));
    expect(raycast(run.world, [2, 9, 0], DOWN).entity).toBe(run.id("table"));
    expect(api.worldPosition(run.world, run.id("crate"))).toEqual(near([-9, 0.5, 0], 1));
  });

  test("rides a Collider that an Animator moves, sets off Triggers, and passes through no wall", async () => {
    const tracks = [
      {
        path: "Transform.position.y",
        curve: "linear",
        keys: [
          [1, 0.5],
          [3, 4.5],
        ],
      },
    ];
    const bullet = loose("bullet", [20, 1, 0], {
      Mesh: { shape: "sphere", size: 0.1 },
      Velocity: { linear: [300, 0, 0] },
      Body: {},
    });
    let entries = 0;
    const run = await start(
      [
        floor,
        block("lift", 0, 1, [3, 3], { Animator: { tracks } }),
        loose("crate", [0, 1.5, 0]),
        bullet,
        block("wall", 40, 9, [0.1, 9]),
        { Transform: { position: [27, 1, 0] }, Trigger: {} },
      ],
      { step: (world) => (entries += api.entered(world).length) },
    );
    run.advance(5);
    expect(run.at("crate")).toEqual(near([0, 5.5, 0], 1));
    expect([run.at("bullet")[0] < 40, entries]).toEqual([true, 1]);
  });
});

describe("a terrain", () => {
  test.each([
    [129, 128, {}],
    [2049, 6000, { position: [40, -9, 7], rotation: [0, 33, 0], scale: [1, 2, 1.5] }],
  ])("of %i samples collides where it is drawn", async (side, size, pose) => {
    const random = seededRandom(side);
    const run = await start([{ ...land(size, 4 / size), Transform: pose }], { data: { hills: hills(side) } });
    const ground = api.groundOf(run.world, run.id("land"));
    const balls = Array.from({ length: 30 }, () => {
      const [x, z] = [random(), random()].map((each) => (each - 0.5) * 0.6 * size);
      const [height, up] = [ground.heightAt(x, z), ground.normalAt(x, z)[1]];
      expect(raycast(run.world, [x, 99, z], DOWN).position[1]).toBeCloseTo(height, 4);
      const hit = shapeCast(run.world, { radius: 0.05 }, [x, 99, z], DOWN);
      expect(99 - hit.distance).toBeCloseTo(height + 0.05 / up, 1);
      expect(hit.position[1]).toBeCloseTo(ground.heightAt(hit.position[0], hit.position[2]), 1);
      const fast = { Velocity: { linear: [0, -40, 0] }, RigidBody: { damping: [0, 50] } };
      return spawn(run.world, loose(undefined, [x, height + 9, z], { Mesh: { shape: "sphere", size: 0.2 }, ...fast }));
    });
    run.advance(5);
    for (const ball of balls) {
      const [x, y, z] = run.world.get(ball, Transform).position;
      expect((y - ground.heightAt(x, z)) * ground.normalAt(x, z)[1]).toBeCloseTo(0.1, 1);
    }
    expect(physicsOf(run.world).code.spaceOf(run.world).simulation.takeSnapshot().length).toBeLessThan(400_000);
  });

  test("is one surface to a ball that rolls over many tiles", async () => {
    let landings = 0;
    const ball = loose("ball", [-50, 0.7, 3], {
      Mesh: { shape: "sphere" },
      RigidBody: { damping: [0, 0] },
      Velocity: { linear: [14, 0, 0] },
    });
    const flat = hills(129, (x, z) => Number(x + z === 0));
    const run = await start([land(128, 0.001), ball], {
      data: { hills: flat },
      step: (world) => (landings += collisions(world).length),
    });
    run.advance(9);
    expect(run.at("ball")[0]).toBeGreaterThan(35);
    expect([landings, ...run.at("ball").slice(1)]).toEqual(near([1, 0.5, 3], 1));
  });
});

test("casts give the nearest point and its normal, within a distance, past what they ignore", async () => {
  const far = block("far", 10, 4, [2, 4]);
  far.Transform.rotation = [0, 90, 0];
  const { world, id } = await start([block("near", 5, 4), far]);
  const [from, east] = [
    [0, 1, 0],
    [9, 0, 0],
  ];
  expect(raycast(world, from, east)).toEqual({
    entity: id("near"),
    position: near([4, 1, 0]),
    normal: near([-1, 0, 0]),
    distance: 4,
  });
  expect(raycast(world, from, east, { distance: 3.9 })).toBeUndefined();
  const ignore = id("near");
  const hit = { entity: id("far"), position: near([8, 1, 0]), normal: near([-1, 0, 0]), distance: expect.closeTo(7.5) };
  expect(shapeCast(world, { radius: 0.5 }, from, east, { ignore })).toEqual(hit);
  expect(shapeCast(world, { size: [1, 1, 3], rotation: [0, 90, 0] }, from, east).distance).toBeCloseTo(2.5);
  expect(shapeCast(world, { radius: 0.5, height: 4 }, [5, 9, 0], DOWN).distance).toBeCloseTo(3);
  expect(() => raycast(world, from, [0, 0, 0])).toThrow("needs a direction");
  expect(() => shapeCast(world, {}, from, east)).toThrow("`radius`");
});

test("a Chase camera stays in front of a wall, and draws back gently once it has passed", async () => {
  const wall = { Transform: { position: [0, 5, 3.5] }, Collider: { size: [6, 10, 1] } };
  const walker = { name: "walker", Character: {} };
  const run = await start([floor, wall, walker, { name: "camera", Camera: {}, Chase: { target: "walker" } }]);
  expect(run.at("camera")[2]).toBeLessThan(3);
  run.world.set(run.id("walker"), api.Character, { move: [2, 0, 0] });
  for (let last = run.at("camera")[2], frame = 0; frame < 400; frame++) {
    run.advance(1 / 90);
    const [x, , z] = run.at("camera");
    if (x < 3) expect(z).toBeLessThan(3);
    expect(z - last).toBeLessThan(0.2);
    last = z;
  }
  expect(run.at("camera")[2]).toBeCloseTo(8, 1);
});

test("a ball that has rolled to rest has no Velocity, stays asleep, and can be struck again", async () => {
  const rolling = { Mesh: { shape: "sphere" }, RigidBody: { damping: [2, 2] }, Velocity: { linear: [3, 0, 0] } };
  const step = (world, n) => n === 330 && applyImpulse(world, world.entity("ball"), [0, 0, 2]);
  const run = await start([floor, loose("ball", [0, 0.5, 0], rolling)], { step });
  run.advance(5);
  const rest = run.at("ball");
  expect(run.world.get(run.id("ball"), Velocity)).toEqual({ linear: [0, 0, 0], angular: [0, 0, 0] });
  run.advance(1);
  const struck = run.at("ball");
  expect(struck[0]).toBeCloseTo(rest[0], 4);
  expect(struck[2]).toBeGreaterThan(0.3);
  run.seek(5);
  expect(run.get("ball.Velocity.linear")).toEqual([0, 0, 0]);
  run.seek(6);
  expect(run.at("ball")).toEqual(struck);
});

test("a body that starts under a terrain comes to rest on it, whether it is in the level or spawned", async () => {
  const crate = (name, x) => ({ name, Transform: { position: [x, 0, 0] }, Mesh: {}, RigidBody: {} });
  const plateau = hills(33, (x, z) => (x + z === 0 ? 0 : 1));
  const step = (world, count) => count === 5 && spawn(world, crate("late", 5));
  const run = await start([crate("early", -5), land(64, 0.3), crate("outside", 100)], {
    step,
    data: { hills: plateau },
  });
  run.advance(3);
  const top = api.groundOf(run.world, run.id("land")).heightAt(0, 0);
  expect(top).toBeGreaterThan(5);
  for (const name of ["early", "late"]) expect(run.at(name)[1]).toBeCloseTo(top + 0.5, 1);
  expect(run.at("outside")[1]).toBeLessThan(-10);
});
