import * as api from "ridgeline";
import { describe, expect, test } from "vitest";
import { applySettings } from "../../../engine/apply-settings.ts";
import { heights, simulate, TERRAIN } from "../core/worlds.ts";

const { groundOf, Mesh, Transform, worldPosition } = api;

describe("triggers", () => {
  /** The contacts as a body visits one point in each step. */
  async function contacts(gate, points, { radius = 0, jump = false, mover = "ball" } = {}) {
    const log = [];
    let steps = 0;
    const step = (world) => {
      for (const [kind, read] of Object.entries({ entered: api.entered, exited: api.exited }))
        log.push(...read(world).map(({ share }) => `${kind} ${Number((steps - 2 + share).toFixed(3))}`));
      world.set(world.entity(mover), Transform, { position: points[Math.min(steps++, points.length - 1)] });
      if (jump) api.teleport(world, world.entity(mover));
    };
    const sim = await simulate(
      [
        { name: "gate", ...gate },
        { name: "ball", Body: { radius } },
      ],
      { systems: [{ step }] },
    );
    sim.advance(1);
    return log;
  }
  const across = (y, z = 0) => [
    [-1000, y, z],
    [1000, y, z],
  ];

  test.each(["sphere", "box", "cylinder"])("nothing tunnels through a %s", async (shape) => {
    const gate = { Trigger: { shape, size: [4, 4, 4] } };
    expect(await contacts(gate, across(0))).toEqual(["entered 0.499", "exited 0.501"]);
    expect(await contacts(gate, across(0), { mover: "gate" })).toEqual(["entered 0.499", "exited 0.501"]);
    expect(await contacts(gate, across(2.1))).toEqual([]);
    expect(await contacts(gate, across(2.1), { radius: 0.2 })).toHaveLength(2);
    expect(await contacts(gate, across(1.9, 1.9))).toHaveLength(shape === "sphere" ? 0 : 2);
    expect(await contacts(gate, across(0), { jump: true })).toEqual([]);
  });

  test("a turned and scaled volume reports a stay once", async () => {
    const gate = { Transform: { rotation: [0, 90, 0], scale: [1, 1, 10] }, Trigger: { shape: "box" } };
    const points = [-10, 0, 1, 0, 10].map((x) => [x, 0, 0]);
    expect(await contacts(gate, points)).toEqual(["entered 0.5", "exited 3.5"]);
  });
});

describe("scattering", () => {
  // A flat western half, then a slope of 45 degrees.
  const data = { land: heights((column) => Math.max(0, column - 16)), other: heights((_, row) => row % 7) };
  const start = (scatter) =>
    simulate([TERRAIN, { name: "wood", Scatter: { template: "tree", over: "land", count: 300, ...scatter } }], {
      templates: { tree: { Mesh: { shape: "cone" } } },
      data,
    });
  const trees = ({ world }) =>
    world
      .query(Mesh)
      .slice(1)
      .map((tree) => worldPosition(world, tree));

  test("copies share one Material record for each shade", async () => {
    const { world } = await start();
    expect(new Set(world.query(api.Material).map((tree) => world.get(tree, api.Material))).size).toBe(8);
  });

  test("the seed decides the places", async () => {
    const [first, again, other] = await Promise.all([1, 1, 2].map(async (seed) => trees(await start({ seed }))));
    expect(first).toHaveLength(300);
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  test.each([
    [{ slopes: [0, 40] }, ([x]) => x <= 0],
    [{ slopes: [40, 50] }, ([x]) => x >= 0],
    [{ slopes: [0, 90], heights: [0.5, 0.8] }, ([, y]) => y >= 24.99 && y <= 40.01],
    [{ slopes: [0, 90], radius: 10 }, ([x, , z]) => Math.hypot(x, z) <= 10],
  ])("copies keep to %j", async (scatter, suits) => {
    expect(trees(await start(scatter)).filter(suits)).toHaveLength(300);
  });

  test("copies follow the terrain when it is scaled or replaced, and are removed with the Scatter", async () => {
    const sim = await start({ slopes: [0, 90] });
    for (const settings of [{ "land.Transform.scale": [2, 3, 2] }, { "land.Mesh.source": "other" }]) {
      await applySettings(sim.world, settings);
      sim.advance(0);
      const ground = groundOf(sim.world, sim.world.entity("land"));
      expect(trees(sim).filter(([x, y, z]) => Math.abs(y - ground.heightAt(x, z)) < 1e-3)).toHaveLength(300);
    }
    sim.world.remove(sim.world.entity("wood"));
    sim.advance(0);
    expect(sim.world.entityCount).toBe(1);
  });
});

describe("the chase camera", () => {
  const turning = {
    tracks: [
      {
        path: "Transform.rotation.y",
        curve: "step",
        keys: [
          [0, 170],
          [1, -170],
        ],
      },
    ],
  };
  const start = (chase) =>
    simulate(
      [TERRAIN, { name: "car", Animator: turning }, { name: "camera", Camera: {}, Chase: { target: "car", ...chase } }],
      { data: { land: heights((column) => Math.min(1, column)) } },
    );

  test("turns the short way round, and settles behind its target", async () => {
    const sim = await start({ offset: [0, 0, 10] });
    for (let i = 0; i < 60; i++) {
      sim.advance(0.1);
      expect(sim.get("camera.Transform.position.z")).toBeLessThan(-9.8);
    }
    expect(sim.get("camera.Transform.position.x")).toBeCloseTo(-10 * Math.sin(Math.PI / 18), 4);
  });

  test("stays above the ground", async () => {
    expect((await start({ ground: "land" })).get("camera.Transform.position.y")).toBeGreaterThan(50);
  });
});
